/** @file A search as text: for a URL's fragment, which the host never sees, and for the history. */

/** @import { Filter, Rect } from "../patchfind.js" */
/** @import { Collection } from "./collection.js" */
/** @import { Example, OwnPicture, State } from "./state.js" */

import { DEFAULT_SEARCH, offered } from "./methods.js";
import { fitted } from "./region.js";
import { atStart, EVEN_WEIGHT, isFiltered, NO_FILTER, once } from "./state.js";

const FILTERS = /** @type {const} */ (["folder", "tag", "words"]);
/** Stands before the name of a facet. */
const FACET = "facet.";

/**
 * The kinds of example that name an indexed picture.
 * @type {Map<string, Omit<Example, "source">>}
 */
const ROLES = new Map([
  ["like", {}],
  ["unlike", { negative: true }],
  ["without", { negative: true, alone: true }],
]);

/**
 * Whether someone else could see the same, which they cannot with the visitor's own pictures.
 * @param {State} state
 */
export function isShareable({ collection, examples }) {
  return collection.folder === undefined && examples.every(({ source }) => "path" in source);
}

/**
 * Whether the fragment is the search's, and not an anchor of the page around it.
 * @param {string} fragment
 */
export function isOurs(fragment) {
  const fields = new URLSearchParams(fragment);
  return fragment === "" || Boolean(fields.get("like")) || isFiltered(filterOf(fields));
}

/** @param {State} state */
export function addressOf(state) {
  const url = new URL(location.href);
  url.hash = isShareable(state) ? toText(state) : "";
  return url.href;
}

/** @param {State} state */
export function toText(state) {
  const fields = new URLSearchParams();
  for (const { source, region, negative, alone } of state.examples) {
    if ("path" in source)
      fields.append(alone ? "without" : negative ? "unlike" : "like", source.path);
    else fields.append("own", source.id);
    if (region) fields.append("box", region.join());
  }
  if (state.method !== DEFAULT_SEARCH) fields.set("method", state.method);
  if (state.texture !== EVEN_WEIGHT) fields.set("texture", String(state.texture));
  if (state.turned) fields.set("turned", "1");
  for (const name of FILTERS) if (state.filter[name]) fields.set(name, state.filter[name]);
  for (const [name, value] of Object.entries(state.filter.facets ?? {})) {
    if (value) fields.set(FACET + name, value);
  }
  if (state.opened) fields.set("open", state.opened);
  // A fragment may hold these as they are, and reads better so.
  return String(fields).replace(/%2F|%2C|%3A/g, decodeURIComponent);
}

/**
 * Settings that make no sense are passed over. A picture that cannot be had rejects.
 * @param {string} text
 * @param {Collection} collection
 * @param {(id: string) => Promise<OwnPicture>} [recall] Without it, own pictures are passed over.
 * @returns {Promise<State>}
 */
export async function fromText(text, collection, recall) {
  const fields = new URLSearchParams(text);
  const entries = [...fields];
  const [item, own] = [once((path) => collection.index.item(path)), recall && once(recall)];
  const read = entries.map(async ([name, value], at) => {
    const role = ROLES.get(name);
    const source = await (role ? item(value) : name === "own" && own?.(value));
    const [next, box = ""] = entries[at + 1] ?? [];
    if (!source) return [];
    if (next !== "box" || !/^\d+(,\d+){3}$/.test(box)) return { source, ...role };
    return {
      source,
      ...role,
      region: fitted(/** @type {Rect} */ (box.split(",").map(Number)), source),
    };
  });
  const examples = (await Promise.all(read)).flat();
  const texture = parseFloat(fields.get("texture") ?? "");
  const filter = filterOf(fields);
  const start = { ...atStart(collection), filter: isFiltered(filter) ? filter : NO_FILTER };
  if (examples.every(({ negative }) => negative)) return start;
  return {
    ...start,
    examples,
    method: offered(collection, fields.get("method")),
    texture: texture >= 0 && texture <= 1 ? texture : EVEN_WEIGHT,
    turned: fields.get("turned") === "1",
    opened: fields.get("open") ?? undefined,
  };
}

/**
 * @param {URLSearchParams} fields
 * @returns {Filter}
 */
function filterOf(fields) {
  const facets = [...fields].filter(([name]) => name.startsWith(FACET));
  return {
    ...Object.fromEntries(FILTERS.map((name) => [name, fields.get(name) || undefined])),
    facets: Object.fromEntries(facets.map(([name, value]) => [name.slice(FACET.length), value])),
  };
}
