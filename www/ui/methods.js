/** @file Chooses among a collection's methods by what they say of themselves. */

/** @import { Collection } from "./collection.js" */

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
 * @param {Collection} collection
 * @param {string | null} name
 */
export function methodNamed({ index }, name) {
  return index.methods.find((method) => method.name === name);
}

/**
 * The name of the method behind one side of the switch, if the collection has any.
 * @param {Collection} collection
 * @param {boolean} inside
 */
export function methodFor(collection, inside) {
  return methodsOf(collection).find(({ locates }) => locates === inside)?.name;
}

/**
 * About how many bytes a first search with the method downloads; 0 if they are few, or here already.
 * @param {Collection} collection
 * @param {string} method
 */
export function notableDownload(collection, method) {
  const bytes = methodNamed(collection, method)?.searchBytes ?? 0;
  return bytes < NOTABLE_BYTES || collection.downloaded.has(method) ? 0 : bytes;
}
