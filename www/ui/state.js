/** @file What the visitor has asked for, and the ways in which that changes. */

/** @import * as api from "../patchfind.js" */
/** @import { Collection } from "./collection.js" */

import { methodFor, methodNamed, methodsOf } from "./methods.js";

/** @typedef {{ picture: Blob, name: string, preview: string, width: number, height: number }} OwnPicture */
/** @typedef {api.Item | OwnPicture} Source */
/** @typedef {{ source: Source, region?: api.Rect, negative?: boolean }} Example */

/**
 * @typedef {object} State
 * @property {Collection} collection
 * @property {Example[]} examples With none, the gallery is shown.
 * @property {number} selected The example whose box is being edited.
 * @property {string} method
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
    method: usualMethod(collection, []),
    texture: EVEN_WEIGHT,
    turned: false,
    filter: NO_FILTER,
    opened: undefined,
    moving: false,
  };
}

/**
 * The method that suits the examples unless the visitor chooses another.
 * @param {Collection} collection
 * @param {Example[]} examples
 */
export function usualMethod(collection, examples) {
  return methodFor(collection, hasBox(examples)) ?? methodsOf(collection)[0]?.name ?? "";
}

/**
 * A new search. It keeps a method that the visitor chose.
 * @param {State} state
 * @param {Example[]} examples
 * @returns {Partial<State>}
 */
export function searchingFor(state, examples) {
  const chosen = state.method !== usualMethod(state.collection, state.examples);
  const method = chosen ? state.method : usualMethod(state.collection, examples);
  return { examples, selected: 0, method, opened: undefined };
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
  return { examples, selected, method: flipped(state, examples) };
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
  return { examples, method: flipped(state, examples) };
}

/**
 * The first box flips the switch to looking inside, and removing the last flips it back.
 * @param {State} state
 * @param {Example[]} examples
 */
function flipped(state, examples) {
  const boxed = hasBox(examples);
  const locates = methodNamed(state.collection, state.method)?.locates;
  const stays = boxed === hasBox(state.examples) || boxed === locates;
  return stays ? state.method : usualMethod(state.collection, examples);
}

/** @param {Example[]} examples */
export function hasBox(examples) {
  return examples.some(({ region }) => region);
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
export function requestOf({ collection, examples, method, texture, turned, filter }) {
  return {
    query: examples.map(({ source, region, negative }) => ({
      ...("picture" in source ? { picture: source.picture } : { path: source.path }),
      region,
      negative,
    })),
    options: {
      method,
      ...(methodNamed(collection, method)?.adjustable && { texture, turned }),
      ...(isFiltered(filter) && { filter }),
      collapse: true,
    },
  };
}
