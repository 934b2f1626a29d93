// What a page downloads.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";

/** @typedef {{ name: string, range: string | undefined }} Fetched */

/**
 * A list that grows with each request of a page and its workers, apart from those for previews.
 * @param {import("playwright-core").Page} page
 * @param {string} url
 */
export function watchRequests(page, url) {
  /** @type {Fetched[]} */
  const fetched = [];
  page.context().on("request", (request) => {
    const name = request.url().replace(url, "") || "index.html";
    if (name.startsWith("blob:") || name.includes("previews/")) return;
    fetched.push({ name, range: request.headers().range });
  });
  return fetched;
}

/**
 * The bytes that a usual host sends: a whole file gzipped, and a range as it is.
 * @param {Fetched[]} fetched
 * @param {string} site
 */
export function bytesOf(fetched, site) {
  return fetched.reduce((sum, { name, range }) => {
    const [first, last] = range?.match(/\d+/g)?.map(Number) ?? [];
    return sum + (range ? last - first + 1 : gzipSync(readFileSync(join(site, name))).length);
  }, 0);
}
