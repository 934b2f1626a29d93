// The calls of a worker that helps to index a visitor's own pictures.

import { Recipe, pagePath, pathOrder } from "../wasm/patchfind.js";
import { andFree, pagesOf } from "./decode.js";
import { codeOf, kindOf, messageOf } from "./error.js";

/** @import { Calls } from "./protocol.js" */

/** How many extracts are read at once. A blob is slow to start and quick to finish. */
const BATCH = 64;

/**
 * A worker serves one build.
 * @type {Recipe | undefined}
 */
let recipe;

/** @param {Parameters<Calls["extract"]>[0]} job */
export async function extract({ methods, files, path: file, picture }) {
  const current = (recipe ??= new Recipe(methods, files));
  return andFree(await pagesOf(picture), (pages) =>
    Array.from({ length: pages.count }, (_, page) => {
      const path = pagePath(file, page);
      try {
        const bytes = andFree(pages.picture(page), (opened) => current.extract(opened));
        return { path, extract: new Blob([bytes]) };
      } catch (error) {
        if (kindOf(error) !== "picture") throw error;
        return { path, reason: messageOf(error), code: codeOf(error) };
      }
    }),
  );
}

/** @param {Parameters<Calls["write"]>[0]} job */
export async function write({ methods, files, pictures }) {
  recipe ??= new Recipe(methods, files);
  const order = pathOrder(pictures.map(({ path }) => path));
  const sorted = Array.from(order, (position) => pictures[position]);
  const sample = Array.from(recipe.sample(sorted.length), (number) => sorted[number]);

  const writer = recipe.writer(sorted.length, await extractsOf(sample));
  for (let first = 0; first < sorted.length; first += BATCH) {
    const batch = sorted.slice(first, first + BATCH);
    const extracts = await extractsOf(batch);
    batch.forEach(({ path }, position) => writer.push(path, extracts[position]));
  }
  return writer.finish();
}

/** @param {{ extract: Blob }[]} pictures */
function extractsOf(pictures) {
  return Promise.all(
    pictures.map(async ({ extract }) => new Uint8Array(await extract.arrayBuffer())),
  );
}
