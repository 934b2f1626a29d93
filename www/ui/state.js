/** @file What the visitor has asked for, and the ways in which that changes. */

/** @import * as api from "../patchfind.js" */
/** @import { Collection } from "./collection.js" */

import { DEFAULT_SEARCH, isAdjustable } from "./methods.js";

/** @typedef {{ id: string, picture: Blob, name: string, preview: string, width: number, height: number }} OwnPicture */
/** @typedef {api.Item | OwnPicture} Source */

/**
 * @typedef {object} Example
 * @property {Source} source
 * @property {api.Rect} [region]
 * @property {boolean} [negative]
 * @property {boolean} [alone] Whether, without a region, it rules out its own picture and no other.
 */

/**
 * All that decides what is shown. An entry of the history is one of these.
 * @typedef {object} State
 * @property {Collection} collection
 * @property {Example[]} examples With none, the gallery is shown.
 * @property {number} selected The example whose box is being edited.
 * @property {string} method The name of one, or `DEFAULT_SEARCH`.
 * @property {number} texture
 * @property {boolean} turned
 * @property {api.Filter} filter
 * @property {string | undefined} opened The path of the result that is shown large.
 * @property {boolean} moving Whether a box or the slider is still being moved.
 */

/** @type {api.Filter} */
export const NO_FILTER = {};
export const EVEN_WEIGHT = 0.5;

/**
 * The first screen.
 * @param {Collection} collection
 * @returns {State}
 */
export function atStart(collection) {
  return {
    collection,
    examples: [],
    selected: 0,
    method: DEFAULT_SEARCH,
    texture: EVEN_WEIGHT,
    turned: false,
    filter: NO_FILTER,
    opened: undefined,
    moving: false,
  };
}

/**
 * A new search. Of the last it keeps only a chosen method, which its results name.
 * @param {State} state
 * @param {Example[]} examples
 * @returns {State}
 */
export function searchingFor({ collection, method }, examples) {
  return { ...atStart(collection), method, examples };
}

/**
 * @param {State} state
 * @param {Example[]} added
 * @returns {Partial<State>}
 */
export function withExamples(state, added) {
  return { examples: [...state.examples, ...added], opened: undefined };
}

/**
 * Without an example to be like, no search is left.
 * @param {State} state
 * @param {number} position
 * @returns {Partial<State>}
 */
export function withoutExample(state, position) {
  const examples = state.examples.filter((_, other) => other !== position);
  if (examples.every(({ negative }) => negative)) return atStart(state.collection);
  const selected = Math.max(0, state.selected - (position <= state.selected ? 1 : 0));
  return { examples, selected };
}

/**
 * Sets or removes the selected example's box.
 * @param {State} state
 * @param {api.Rect | undefined} region
 * @returns {Partial<State>}
 */
export function withRegion(state, region) {
  const examples = state.examples.map((example, position) =>
    position === state.selected ? { ...example, region } : example,
  );
  return { examples };
}

/** @param {api.Filter} filter */
export function isFiltered({ facets = {}, ...rest }) {
  return [rest, facets].flatMap(Object.values).some(Boolean);
}

/**
 * Whether two states are about the same picture, however they are refined.
 * @type {(state: State, other: State) => boolean}
 */
export const isSameSearch = (state, other) =>
  state.examples[0]?.source === other.examples[0]?.source;

/**
 * The example made from this indexed picture, if there is one.
 * @param {Example[]} examples
 * @param {api.Item} item
 */
export function exampleOf(examples, item) {
  return examples.find(({ source }) => "path" in source && source.path === item.path);
}

/** @param {Example} example */
export function onlyRulesOut({ alone, region }) {
  return Boolean(alone) && !region;
}

/**
 * A picture's title, or else its file's name.
 * @param {Source} source
 */
export function nameOf(source) {
  if ("picture" in source) return source.name;
  return source.title ?? source.path.slice(source.path.lastIndexOf("/") + 1);
}

/**
 * The state in the terms of `Index.search`, with the examples that it is made of.
 * @param {State} state
 * @returns {{ asked: Example[], query: api.Example[], options: api.SearchOptions }}
 */
export function requestOf(state) {
  const { examples, method, texture, turned, filter } = state;
  const asked = examples.filter((example) => !onlyRulesOut(example));
  return {
    asked,
    query: asked.map(({ source, region, negative }) => ({
      ...("picture" in source ? { picture: source.picture } : { path: source.path }),
      region,
      negative,
    })),
    options: {
      ...(method !== DEFAULT_SEARCH && { method }),
      ...(isAdjustable(state) && { texture, turned }),
      ...(isFiltered(filter) && { filter }),
      collapse: true,
    },
  };
}

/**
 * Looks each picture up only once, since the examples of one picture must share their source.
 * @template Found
 * @param {(name: string) => Promise<Found>} lookUp
 */
export function once(lookUp) {
  /** @type {Map<string, Promise<Found>>} */
  const found = new Map();
  return (/** @type {string} */ name) => {
    const answer = found.get(name) ?? lookUp(name);
    found.set(name, answer);
    return answer;
  };
}
