/** @file What the visitor has asked for, and the ways in which that changes. */

/** @import * as api from "../patchfind.js" */
/** @import { Collection } from "./collection.js" */

import { DEFAULT_SEARCH, isAdjustable } from "./methods.js";

/** @typedef {{ picture: Blob, name: string, preview: string, width: number, height: number }} OwnPicture */
/** @typedef {api.Item | OwnPicture} Source */
/** @typedef {{ source: Source, region?: api.Rect, negative?: boolean }} Example */

/**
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
 * A new search. It keeps a method that the visitor chose.
 * @param {Example[]} examples
 * @returns {Partial<State>}
 */
export function searchingFor(examples) {
  return { examples, selected: 0, opened: undefined };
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
export function isFiltered(filter) {
  return Object.values(filter).some(Boolean);
}

/**
 * The example made from this indexed picture, if there is one.
 * @param {State} state
 * @param {api.Item} item
 */
export function exampleOf(state, item) {
  return state.examples.find(({ source }) => "path" in source && source.path === item.path);
}

/**
 * The state in the terms of `Index.search`.
 * @param {State} state
 * @returns {{ query: api.Example[], options: api.SearchOptions }}
 */
export function requestOf(state) {
  const { examples, method, texture, turned, filter } = state;
  return {
    query: examples.map(({ source, region, negative }) => ({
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
