// Checks what callers pass, and copies it: a Proxy, as Vue and Svelte make, cannot go to a worker.

import { PatchfindError } from "./error.js";

/** @import { Example, Filter, Rect, SearchOptions } from "../patchfind.js" */
/** @import { SentExample, SentFilter, SentQuery } from "./protocol.js" */

const SEARCH_OPTIONS =
  "method region top texture turned rerank filter collapse signal onProgress".split(" ");
const EXAMPLE_FIELDS = ["picture", "path", "region", "negative"];
/** An item or a match has a path, and so serves as an example as it is. */
const RESULT_FIELDS =
  "width height preview title url tags group score box found outline inQuery".split(" ");

/** @type {WeakMap<Blob, number>} */
const blobNumbers = new WeakMap();
let blobs = 0;

/**
 * Refuses a name that would otherwise be ignored.
 * @template {object} Given
 * @param {Given} given
 * @param {string[]} known
 * @param {string[]} [harmless]
 */
export function checked(given, known, harmless = []) {
  if (Object(given) !== given) throw new PatchfindError("query", "options come in an object");
  const unknown = Object.keys(given).find((name) => ![...known, ...harmless].includes(name));
  if (unknown === undefined) return given;
  throw new PatchfindError("query", `\`${unknown}\` is not one of \`${known.join("`, `")}\``);
}

/**
 * @param {Blob | Example[]} query
 * @param {SearchOptions} options
 * @returns {SentQuery}
 */
export function plainQuery(query, options) {
  const { region, method, top, texture, turned, rerank, filter, collapse } = checked(
    options,
    SEARCH_OPTIONS,
  );
  if (!(query instanceof Blob || Array.isArray(query))) {
    throw new PatchfindError("query", "a query is a Blob or a list of examples");
  }
  if (region && Array.isArray(query)) {
    throw new PatchfindError("query", "in a list of examples, each carries its own region");
  }
  return {
    examples: Array.from(Array.isArray(query) ? query : [{ picture: query, region }], plainExample),
    options: { method, top, texture, turned, rerank, filter: plainFilter(filter), collapse },
  };
}

/**
 * @param {Filter | undefined} filter
 * @returns {SentFilter | undefined}
 */
export function plainFilter(filter) {
  if (!filter) return undefined;
  const { facets = {}, ...rest } = checked(filter, ["folder", "tag", "words", "facets"]);
  if (Object(facets) !== facets || Symbol.iterator in facets) {
    throw new PatchfindError("query", "`facets` is an object with a value for each name");
  }
  return { ...rest, facets: Object.entries(facets).map(([name, value]) => [name, value ?? ""]) };
}

/** @param {Blob} blob */
export function numbered(blob) {
  if (!(blob instanceof Blob)) {
    throw new PatchfindError("query", "an example needs a Blob as its `picture`, or a `path`");
  }
  const id = blobNumbers.get(blob) ?? blobs++;
  blobNumbers.set(blob, id);
  return { id, blob };
}

/**
 * @param {Example} example
 * @returns {SentExample}
 */
function plainExample(example) {
  const given = Object(example) === example ? Object(example) : {};
  const { path, picture, region, negative } = checked(given, EXAMPLE_FIELDS, RESULT_FIELDS);
  return {
    ...(typeof path === "string" ? { path } : { picture: numbered(picture) }),
    region: region && /** @type {Rect} */ (Array.from(region)),
    negative: Boolean(negative),
  };
}
