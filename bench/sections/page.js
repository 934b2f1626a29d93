// The page as a visitor meets it: what it downloads, and how soon it answers.

import { readFileSync } from "node:fs";
import { join } from "node:path";

import { COLLECTIONS, COREL, collection, inChromium, kept, python, table } from "../bench.js";
import { bytesOf, watchRequests } from "../traffic.js";
import { search } from "../visitor.js";

/** @import { Page } from "playwright-core" */

export async function measure() {
  /** @type {Map<string, (string | number)[]>} */
  const rows = new Map();
  const collections = COLLECTIONS.map((which) => collection(which));
  for (const { name, pictures, site, count } of collections) {
    const coarse = python("tables.files", site, "detail", "coarse");
    const [{ file }] = python("material.crops", pictures, kept("crops", name), 1);
    const figures = await inChromium(site, (page, url) =>
      visit(page, url, { site, count, file, coarse }),
    );
    for (const [what, value] of Object.entries(figures))
      rows.set(what, [...(rows.get(what) ?? []), value]);
  }
  const row = table("The page", "", ...collections.map(({ name }) => name));
  for (const [what, values] of rows) row(what, ...values);

  const seconds = await inChromium(collections[0].site, indexOwnFolder);
  table("Indexing a folder in the page", "Pictures", "Seconds")("Corel-1k", seconds);
}

/**
 * @param {Page} page
 * @param {string} url
 * @param {{ site: string, count: number, file: string, coarse: string[] }} given
 */
async function visit(page, url, { site, count, file, coarse }) {
  const fetched = watchRequests(page, url);
  /** @param {(name: string) => boolean} counts */
  const gzipped = (counts) =>
    bytesOf(
      fetched.filter(({ name }) => counts(name)),
      site,
    );
  /** @param {string} name */
  const isData = (name) => /\.(bin|json)$/.test(name);

  const opening = performance.now();
  await page.goto(url);
  await page.locator("li[data-path]").first().waitFor();
  const gallery = performance.now() - opening;
  await page.waitForLoadState("networkidle");
  const beforeSearch = gzipped(isData);
  await page.evaluate(watchTasks);

  const first = await page.evaluate(search, readFileSync(file, "base64"));
  const similar = gzipped(isData);
  const again = await page.evaluate(search, readFileSync(join(COREL, "3_buses/310.jpg"), "base64"));
  // The default search shows boxes too, which would pass for rough results.
  await page.locator("input[value=similar]").dispatchEvent("click");
  await page.locator(".lists .box:visible").first().waitFor({ state: "detached" });
  const beforeDetail = gzipped(isData);
  const detail = await page.evaluate(search, undefined);

  return {
    "Page, scripts and main wasm, KB gzipped": gzipped((name) => !isData(name)) / 1000,
    "Opening to the gallery, ms": gallery,
    "Index data until then, KB": beforeSearch / 1000,
    "First drop to painted results, ms": first.done,
    "All index data until then, KB": similar / 1000,
    "A later drop to painted results, ms": again.done,
    "First `detail` search to rough results, ms": detail.rough,
    "The same to final, painted results, ms": detail.done,
    "Most data before the rough results, bytes a picture":
      gzipped((name) => coarse.includes(name)) / count,
    "All its data, bytes a picture": (gzipped(isData) - beforeDetail) / count,
    "Main-thread tasks over 50 ms": await page.evaluate(
      () => performance.getEntriesByName("long").length,
    ),
  };
}

function watchTasks() {
  const mark = (/** @type {PerformanceObserverEntryList} */ list) =>
    list.getEntries().forEach(() => performance.mark("long"));
  new PerformanceObserver(mark).observe({ type: "longtask" });
}

/**
 * @param {Page} page
 * @param {string} url
 */
async function indexOwnFolder(page, url) {
  await page.goto(url);
  const chooser = page.waitForEvent("filechooser");
  await page.getByRole("button", { name: "Search my own folder" }).click();
  await (await chooser).setFiles(COREL);
  const started = performance.now();
  await page.locator(".folder-bar:visible").waitFor();
  return (performance.now() - started) / 1000;
}
