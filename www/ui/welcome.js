/** @file The first screen's invitation: what to do, and examples to try. */

/** @import { App } from "./app.js" */
/** @import { Collection } from "./collection.js" */
/** @import { Example } from "./state.js" */

import { h } from "./dom.js";
import { fileButton, PICTURE_FILES } from "./intake.js";
import { boxedFrame } from "./picture.js";
import { centred } from "./region.js";
import { searchingFor } from "./state.js";
import { nameOf } from "./wording.js";

const EXAMPLES = 4;
/** Examples come from this many leading pictures, so as not to fetch a large collection's list. */
const EXAMPLE_REACH = 1000;

/** @param {App} app */
export function welcome(app) {
  const { store, intake, ownFolder, settings } = app;
  /** @param {File[]} files */
  const search = (files) => intake.search(files);

  const examples = h("div", { class: "tries", role: "group", "aria-label": "Examples" });
  store.watch(["collection"], async ({ collection }) => {
    // The gallery reports a list that cannot be read.
    const chosen = await examplesOf(collection).catch(() => []);
    if (collection !== store.value.collection) return;
    examples.replaceChildren(...chosen.map((example) => exampleButton(app, example)));
  });

  const invitation = h(
    "div",
    { class: "invitation" },
    app.heading("Search with a picture"),
    h(
      "p",
      {},
      h(
        "span",
        { class: "with-mouse" },
        `Drop or paste one ${settings.page ? "anywhere" : "here"}. `,
      ),
      "Find what it shows and what looks like it, or draw a box around a detail. Your picture stays on your device.",
    ),
    h(
      "div",
      { class: "actions" },
      fileButton("Choose a picture", PICTURE_FILES, search, { kind: "primary", icon: "picture" }),
      fileButton("Take a photo", { accept: "image/*", capture: "environment" }, search, {
        kind: "with-touch",
        icon: "camera",
      }),
      fileButton(
        "Search my own folder",
        { webkitdirectory: true },
        (files) => ownFolder.takeChosen(files),
        { kind: "quiet", icon: "folder" },
      ),
    ),
  );
  return h("div", { class: "welcome" }, invitation, examples);
}

/**
 * Pictures from across the collection; every other one has a box, to show that boxes exist.
 * @param {Collection} collection
 * @returns {Promise<Example[]>}
 */
async function examplesOf(collection) {
  const reach = Math.min(collection.index.count, EXAMPLE_REACH);
  const count = Math.min(EXAMPLES, reach);
  const pages = await Promise.all(
    Array.from({ length: count }, (_, nth) =>
      collection.index.list({ offset: Math.floor(((nth + 0.5) * reach) / count), limit: 1 }),
    ),
  );
  const boxes = collection.index.methods.some(({ locates }) => locates);
  return pages
    .flatMap(({ items }) => items)
    .map((source, nth) => ({ source, region: boxes && nth % 2 ? centred(source) : undefined }));
}

/**
 * @param {App} app
 * @param {Example} example
 */
function exampleButton({ store }, example) {
  const label = example.region ? "Find detail" : "Find similar";
  const element = h(
    "button",
    { type: "button", class: "try", "aria-label": `${label}: ${nameOf(example.source)}` },
    h("span", { class: "window" }, boxedFrame(example.source, example.region)),
    label,
  );
  element.addEventListener("click", () => store.update(searchingFor([example])));
  return element;
}
