// The calls of a worker that holds an open index.

import { Query } from "../wasm/patchfind.js";
import { CurrentIndex } from "./current-index.js";
import { PatchfindError } from "./error.js";
import { withPictures } from "./pictures.js";

/** @import { Index } from "../wasm/patchfind.js" */
/** @import { Calls, Location, SentQuery } from "./protocol.js" */
/** @import { Watcher } from "./watcher.js" */

/** The long side of a query picture as the page shows it. Up to this, searches share its decode. */
const PREVIEW_SIZE = 640;
const LARGEST_PREVIEW = 4096;

/** The largest number that the wasm takes as a count. */
const LARGEST_COUNT = 2 ** 32 - 1;

/** @type {CurrentIndex} */
let current;

/**
 * @param {Location} location
 * @param {Watcher} watcher
 */
export async function open(location, watcher) {
  current = await CurrentIndex.open(location, (news) => watcher.tell(news));
  return current.about();
}

export function checkForRebuild() {
  return current.check();
}

/**
 * @param {SentQuery} query
 * @param {Watcher} watcher
 */
export async function search(query, watcher) {
  // While a region is dragged, most searches are stale before they start.
  await watcher.pause();
  if (watcher.cancelled) throw new PatchfindError("query", "the search was cancelled");
  return withQuery(query, (index, built) => index.search(built, watcher));
}

/** @param {Parameters<Calls["heatMap"]>[0]} request */
export function heatMap({ query, path }) {
  return withQuery(query, (index, built) => index.heatMap(built, path));
}

/** @param {Parameters<Calls["list"]>[0]} page */
export function list({ filter, offset, limit }) {
  return current.use((index) => index.list(filter, asCount(offset), asCount(limit)));
}

/** @param {string} path */
export function item(path) {
  return current.use((index) => index.item(path));
}

/** @param {string} path */
export function fields(path) {
  return current.use((index) => index.fields(path));
}

/** @param {Parameters<Calls["views"]>[0]} request */
export function views({ path, limit }) {
  return current.use((index) => index.views(path, asCount(limit)));
}

/** @param {number} limit */
export function facets(limit) {
  return current.use((index) => index.facets(asCount(limit)));
}

/** @param {Parameters<Calls["preview"]>[0]} request */
export function preview({ picture, size = PREVIEW_SIZE }) {
  if (!(size >= 1 && size <= LARGEST_PREVIEW)) {
    throw new PatchfindError("query", `\`size\` must be from 1 to ${LARGEST_PREVIEW}`);
  }
  return withPictures([picture], async ([opened]) => ({
    picture: new Blob([opened.preview(size)], { type: "image/jpeg" }),
    width: opened.width,
    height: opened.height,
  }));
}

/**
 * @template T
 * @param {SentQuery} sent
 * @param {(index: Index, query: Query) => Promise<T>} use
 */
function withQuery({ examples, options }, use) {
  const files = examples.flatMap((example) => ("picture" in example ? [example.picture] : []));
  return withPictures(files, (pictures) =>
    current.use(async (index) => {
      const query = new Query(options);
      let next = 0;
      for (const example of examples) {
        if ("path" in example) query.addPath(example.path, example.region, example.negative);
        else query.addPicture(pictures[next++], example.region, example.negative);
      }
      return use(index, query);
    }),
  );
}

/** @param {number} number */
function asCount(number) {
  return Math.min(Math.max(number, 0), LARGEST_COUNT);
}
