// Times searches through the JavaScript module, as a script on the site would call it.

import { readFileSync } from "node:fs";

import { inChromium, median } from "./bench.js";

/** @import { Rect, SearchOptions } from "../www/patchfind.js" */

/** @typedef {{ file?: string, path?: string, region?: Rect }} Example */
/** @typedef {(examples: Example[], options: SearchOptions) => Promise<Timing>} Time */

/**
 * The first search, which downloads the method's data; the median of the later ones; and each
 * example's matches.
 * @typedef {{ first: number, ms: number, paths: string[][] }} Timing
 */

/** Quick searches are repeated for this long, to outlast the coarse steps of the browser's clock. */
const SHORTEST_MS = 20;

/**
 * @template T
 * @param {string} site
 * @param {(time: Time) => Promise<T>} use
 */
export function withModule(site, use) {
  return inChromium(site, async (page, url) => {
    // Any document of the site's origin will do, and this one runs no script.
    await page.goto(`${url}patchfind/icon.svg`);
    return use(async (examples, options) => {
      const given = examples.map(({ file, ...rest }) => ({
        ...rest,
        base64: file && readFileSync(file, "base64"),
      }));
      const { first, times, paths } = await page.evaluate(time, { given, options, SHORTEST_MS });
      return { first, ms: median(times), paths };
    });
  });
}

/**
 * Runs in the browser.
 * @param {{ given: (Example & { base64?: string })[], options: SearchOptions, SHORTEST_MS: number }} job
 */
async function time({ given, options, SHORTEST_MS }) {
  /** @type {import("../www/patchfind.js").Index} */
  const index = await (await import(new URL("patchfind.js", location.href).href)).open();
  const searches = given.map(({ path, base64, region }) => {
    const bytes = Uint8Array.from(atob(base64 ?? ""), (byte) => byte.charCodeAt(0));
    // A new blob each time, so that it is decoded each time.
    const subject = () => (path ? { path } : { picture: new Blob([bytes]) });
    return () => index.search([{ ...subject(), region }], options);
  });

  let started = performance.now();
  await searches[0]();
  const first = performance.now() - started;
  const paths = [];
  for (const search of searches) paths.push((await search()).matches.map(({ path }) => path));

  const times = [];
  for (const search of searches) {
    let runs = 0;
    for (started = performance.now(); performance.now() - started < SHORTEST_MS; runs++)
      await search();
    times.push((performance.now() - started) / runs);
  }
  index.close();
  return { first, times, paths };
}
