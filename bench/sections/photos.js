// The default search on real photographs, against native SIFT. It needs the photo sets.

import { readFileSync } from "node:fs";
import { join, resolve } from "node:path";

import { build, figure, inChromium, kept, median, python, table } from "../bench.js";
import { withModule } from "../module.js";
import { bytesOf, watchRequests } from "../traffic.js";

/** @import { Browser, Page } from "playwright-core" */

const GROUPS = ["dvd", "gallery", "grocery"];
/** One photo in so many is timed. */
const EVERY = 4;

export async function measure() {
  if (!process.env.PATCHFIND_SETS) return console.log("\nSKIPPED photos: set PATCHFIND_SETS.");
  const sets = resolve(process.env.PATCHFIND_SETS);
  const pictures = join(sets, "pictures");
  const { site } = build(pictures, "photo-sets");
  const photos = heldOut(sets).filter((_, at) => at % EVERY === 0);
  const files = photos.map(({ file }) => file);

  /** @param {string[]} firsts */
  const right = (firsts) => firsts.filter((path, at) => photos[at].sources.includes(path)).length;
  const examples = files.map((file) => ({ file }));
  const ours = await withModule(site, (time) => time(examples, {}));
  const theirs = python("photos.sift", pictures, kept("sift", "photos"), ...files);
  const note = `${right(ours.paths.map(([first]) => first))} of ${files.length}; peer ${right(theirs.sources)}`;
  const row = table(
    "A photo among 10,000 pictures, in milliseconds",
    "patchfind",
    "Peer",
    "Ratio",
    "Source first",
  );
  row(ours.ms, theirs.ms, `${figure(theirs.ms / ours.ms)}×`, note);

  const models = ["similar", "keypoints"].flatMap((it) =>
    python("tables.files", site, it, "model"),
  );
  /** @type {Map<string, number[]>} */
  const costs = new Map();
  await inChromium(site, async (page, url) => {
    for (const file of files) {
      const fetched = await firstSearch(page, url, file);
      const data = fetched.filter(({ name }) => name.endsWith(".bin") && !models.includes(name));
      costs.set(file, [bytesOf(data, site) / 1000, data.length]);
    }
  });
  const cost = table(
    "Fetched for a first photo, past the models",
    "Photos",
    "Median KB",
    "Requests",
    "Most KB",
  );
  for (const name of [...GROUPS, "all"]) {
    const some = photos.filter(({ group }) => name === group || name === "all");
    const [sizes, counts] = [0, 1].map((at) => some.map(({ file }) => costs.get(file)?.[at] ?? 0));
    cost(name, median(sizes), median(counts), Math.max(...sizes));
  }
}

/**
 * The real photos of the held-out half, with the paths of the pictures that each shows.
 * @param {string} sets
 */
function heldOut(sets) {
  const lines = readFileSync(join(sets, "held-out/pictures.csv"), "utf8").trim().split("\r\n");
  const rows = lines.map((line) => line.split(","));
  const photos = [...Map.groupBy(rows, ([query]) => query)].map(([query, shown]) => ({
    file: join(sets, "held-out/pictures", query),
    group: query.split("/")[0],
    sources: shown.map(([, path]) => path),
  }));
  return photos.filter(({ group }) => GROUPS.includes(group));
}

/**
 * The requests of a visitor who has nothing yet.
 * @param {Page} first
 * @param {string} url
 * @param {string} file
 */
async function firstSearch(first, url, file) {
  await using context = await /** @type {Browser} */ (first.context().browser()).newContext();
  const page = await context.newPage();
  const fetched = watchRequests(page, url);
  await page.goto(`${url}patchfind/icon.svg`);
  await page.evaluate(
    async (base64) => {
      const index = await (await import(new URL("patchfind.js", location.href).href)).open();
      const bytes = Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0));
      await index.search(new Blob([bytes]));
    },
    readFileSync(file, "base64"),
  );
  return fetched;
}
