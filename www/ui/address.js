/** @file A search as a URL's fragment, which browsers do not send to the host. */

/** @import { Rect } from "../patchfind.js" */
/** @import { Collection } from "./collection.js" */
/** @import { Example, State } from "./state.js" */

import { DEFAULT_SEARCH, offered } from "./methods.js";
import { fitted } from "./region.js";
import { atStart, EVEN_WEIGHT } from "./state.js";

const FILTERS = /** @type {const} */ (["folder", "tag", "words"]);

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
  return fragment === "" || ["like", ...FILTERS].some((name) => fields.get(name));
}

/** @param {State} state */
export function toFragment(state) {
  if (!isShareable(state)) return "";
  const fields = new URLSearchParams();
  for (const { source, region, negative } of state.examples) {
    if ("path" in source) fields.append(negative ? "unlike" : "like", source.path);
    if (region) fields.append("box", region.join());
  }
  if (state.method !== DEFAULT_SEARCH) fields.set("method", state.method);
  if (state.texture !== EVEN_WEIGHT) fields.set("texture", String(state.texture));
  if (state.turned) fields.set("turned", "1");
  for (const name of FILTERS) if (state.filter[name]) fields.set(name, state.filter[name]);
  if (state.opened) fields.set("open", state.opened);
  // A fragment may hold these as they are, and reads better so.
  return String(fields).replace(/%2F|%2C|%3A/g, decodeURIComponent);
}

/**
 * Settings that make no sense are passed over. A picture that the collection lacks rejects.
 * @param {string} fragment
 * @param {Collection} collection
 * @returns {Promise<State>}
 */
export async function fromFragment(fragment, collection) {
  const fields = new URLSearchParams(fragment);
  /** @type {Example[]} */
  const examples = [];
  for (const [name, value] of fields) {
    const last = examples.at(-1);
    if (name === "like" || name === "unlike") {
      examples.push({ source: await collection.index.item(value), negative: name === "unlike" });
    } else if (name === "box" && last && /^\d+(,\d+){3}$/.test(value)) {
      last.region = fitted(/** @type {Rect} */ (value.split(",").map(Number)), last.source);
    }
  }
  const texture = parseFloat(fields.get("texture") ?? "");
  return {
    ...atStart(collection),
    examples,
    method: offered(collection, fields.get("method")),
    texture: texture >= 0 && texture <= 1 ? texture : EVEN_WEIGHT,
    turned: fields.get("turned") === "1",
    filter: Object.fromEntries(FILTERS.map((name) => [name, fields.get(name) || undefined])),
    opened: fields.get("open") ?? undefined,
  };
}
