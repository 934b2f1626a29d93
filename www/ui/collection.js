/** @file An index, with what the page needs to know in order to show it. */

/** @import { Index } from "../patchfind.js" */

import { Downloads } from "./downloads.js";

/**
 * @typedef {object} Collection
 * @property {Index} index
 * @property {string} [folder] The name of the visitor's own folder, if it is one.
 * @property {number} shape Width over height of a tile: that of the collection's typical picture.
 * @property {Pick<Downloads, "has" | "add">} downloads
 */

const SHAPE_SAMPLE = 60;
const TALLEST_TILE = 3 / 4;
const WIDEST_TILE = 3 / 2;

/**
 * @param {Index} index
 * @param {string} [folder]
 * @returns {Promise<Collection>}
 */
export async function collectionOf(index, folder) {
  const { items } = await index.list({ limit: SHAPE_SAMPLE });
  const shapes = items.map((item) => item.width / item.height).sort((a, b) => a - b);
  const median = shapes[shapes.length >> 1] ?? 1;
  return {
    index,
    folder,
    shape: Math.min(Math.max(median, TALLEST_TILE), WIDEST_TILE),
    downloads: folder === undefined ? new Downloads() : { has: () => true, add() {} },
  };
}
