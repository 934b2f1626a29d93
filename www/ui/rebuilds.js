/** @file Moves the page on to the site's new build, and drops the pictures that are gone. */

/** @import { App } from "./app.js" */
/** @import { Collection } from "./collection.js" */
/** @import { Example, State } from "./state.js" */

import { kindOf } from "../engine/error.js";
import { collectionOf } from "./collection.js";
import { offered } from "./methods.js";
import { fitted } from "./region.js";
import { once } from "./state.js";

/** @param {App} app */
export function followRebuilds(app) {
  const { store, notices, words } = app;
  app.site.index.watchRebuilds(async () => {
    // If the new build cannot be read, the views say so.
    const site = await collectionOf(app.site.index).catch(() => app.site);
    app.site = { ...site, downloads: app.site.downloads };
    while (store.value.collection.folder === undefined && store.value.collection !== app.site) {
      const before = store.value;
      const after = await carriedOver(before, app.site);
      if (store.value !== before) continue;
      store.update(after, "replace");
      if (after.examples.length < before.examples.length) {
        notices.problem(words.say("notice.removed"));
      }
    }
  });
}

/**
 * @param {State} state
 * @param {Collection} collection
 * @returns {Promise<State>}
 */
async function carriedOver(state, collection) {
  const item = once((path) => collection.index.item(path));
  const renewed = await Promise.all(state.examples.map((example) => renew(example, item)));
  const left = renewed.filter((example) => example !== undefined);
  const examples = left.some(({ negative }) => !negative) ? left : [];
  return {
    ...state,
    collection,
    examples,
    selected: examples.length === state.examples.length ? state.selected : 0,
    method: offered(collection, state.method),
    opened: undefined,
  };
}

/**
 * @param {Example} example
 * @param {Collection["index"]["item"]} item
 * @returns {Promise<Example | undefined>}
 */
async function renew(example, item) {
  if (!("path" in example.source)) return example;
  try {
    const source = await item(example.source.path);
    return { ...example, source, region: example.region && fitted(example.region, source) };
  } catch (error) {
    return kindOf(error) === "query" ? undefined : example;
  }
}
