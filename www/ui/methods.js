/** @file What a collection's methods say of themselves. */

/** @import { Collection } from "./collection.js" */
/** @import { Example } from "./state.js" */

/** @typedef {{ collection: Collection, method: string, examples: Example[] }} Choice */

/** In place of a method's name: what is found, and then look-alikes. */
export const DEFAULT_SEARCH = "";

/** A download is worth a mention from this size. */
const NOTABLE_BYTES = 2e6;

/**
 * The collection's methods, the most useful first.
 * @param {Collection} collection
 */
export function methodsOf({ index }) {
  return index.methods.toSorted((a, b) => a.rank - b.rank || Number(a.locates) - Number(b.locates));
}

/**
 * The name itself if the collection has such a method, or else the default search.
 * @param {Collection} collection
 * @param {string | null} name
 */
export function offered({ index }, name) {
  return index.methods.find((method) => method.name === name)?.name ?? DEFAULT_SEARCH;
}

/**
 * Whether part of a picture is asked for.
 * @param {Example[]} examples
 */
export function hasRegion(examples) {
  return examples.some(({ region, negative }) => region && !negative);
}

/**
 * The methods that a search is sure to run.
 * @param {Choice} choice
 */
export function running({ collection: { index }, method, examples }) {
  const usual = hasRegion(examples) ? index.defaults.region : index.defaults.picture;
  const names = method === DEFAULT_SEARCH ? usual : [method];
  return index.methods.filter(({ name }) => names.includes(name));
}

/**
 * Whether a search heeds the slider and turned copies.
 * @param {Choice} choice
 */
export function isAdjustable(choice) {
  return running(choice).some(({ adjustable }) => adjustable);
}

/**
 * About how many bytes a search downloads; 0 if they are few, or here already.
 * @param {Choice} choice
 */
export function notableDownload(choice) {
  const wanting = running(choice).filter((method) => !choice.collection.downloads.has(method));
  const bytes = wanting.reduce((sum, { searchBytes }) => sum + searchBytes, 0);
  return bytes < NOTABLE_BYTES ? 0 : bytes;
}

/** @param {number} bytes */
export function inMegabytes(bytes) {
  return { megabytes: Math.round(bytes / 1e6) };
}

/**
 * Notes that the visitor has the data of a search, or has agreed to fetch it.
 * @param {Choice} choice
 */
export function noteDownload(choice) {
  for (const method of running(choice)) choice.collection.downloads.add(method);
}
