/** @file The first screen's invitation: what to do, and examples to try. */

/** @import { App } from "./app.js" */
/** @import { Collection } from "./collection.js" */
/** @import { State } from "./state.js" */

import { codeOf } from "../engine/error.js";
import { fromText } from "./address.js";
import { h } from "./dom.js";
import { fileButton, PICTURE_FILES } from "./file-button.js";
import { boxedFrame } from "./picture.js";
import { centred } from "./region.js";
import { atStart, nameOf } from "./state.js";

const EXAMPLES = 4;
/** Examples come from this many leading pictures, so as not to fetch a large collection's list. */
const EXAMPLE_REACH = 1000;

/** @param {App} app */
export function welcome(app) {
  const { store, intake, ownFolder, notices, settings } = app;
  const { say } = app.words;
  /** @param {File[]} files */
  const search = (files) => intake.search(files);

  const examples = h("div", {
    class: "tries",
    role: "group",
    "aria-label": say("welcome.examples"),
  });
  store.watch(["collection"], ({ collection }) =>
    notices.attempt(examples, async (signal) => {
      const given = collection.folder === undefined ? settings.examples.slice(0, EXAMPLES) : [];
      const buttons =
        given.length > 0
          ? await Promise.all(given.map((text) => givenExample(app, collection, text)))
          : (await searchesAcross(collection)).map((state) => searchButton(app, state));
      if (!signal.aborted) examples.replaceChildren(...buttons);
    }),
  );

  // Phones and tablets claim to have this, and many then offer single files.
  const hasFolderChooser =
    "webkitdirectory" in h("input") && !matchMedia("(pointer: coarse)").matches;
  const chooseFolder = (/** @type {File[]} */ files) => ownFolder.takeChosen(files);
  const drop = say(settings.page ? "welcome.dropAnywhere" : "welcome.dropHere");
  const invitation = h(
    "div",
    { class: "invitation" },
    app.heading(say("welcome.heading")),
    h("p", {}, h("span", { class: "with-mouse" }, `${drop} `), say("welcome.promise")),
    h(
      "div",
      { class: "actions" },
      fileButton(say("welcome.choose"), PICTURE_FILES, search, {
        kind: "primary",
        icon: "picture",
      }),
      fileButton(say("welcome.camera"), { accept: "image/*", capture: "environment" }, search, {
        kind: "with-touch",
        icon: "camera",
      }),
      hasFolderChooser
        ? fileButton(say("welcome.folder"), { webkitdirectory: true }, chooseFolder, {
            kind: "quiet",
            icon: "folder",
          })
        : "",
    ),
  );
  return h("div", { class: "welcome" }, invitation, examples);
}

/**
 * Pictures from across the collection; every other one has a box, to show that boxes exist.
 * @param {Collection} collection
 * @returns {Promise<State[]>}
 */
async function searchesAcross(collection) {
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
    .map((source, nth) => ({ source, region: boxes && nth % 2 ? centred(source) : undefined }))
    .map((example) => ({ ...atStart(collection), examples: [example] }));
}

/**
 * One that the site's owner has chosen, unless its picture has left the collection.
 * @param {App} app
 * @param {Collection} collection
 * @param {string} text
 */
async function givenExample(app, collection, text) {
  const { say } = app.words;
  const photo = new URLSearchParams(text).get("photo");
  if (photo) {
    const { href } = new URL(photo, document.baseURI);
    const search = () => app.intake.searchLink(href, say("picture.example"));
    return exampleButton(say("welcome.photo"), h("img", { src: href, alt: "" }), search);
  }
  try {
    return searchButton(app, await fromText(text, collection));
  } catch (error) {
    if (codeOf(error) !== "unknownPath") throw error;
    console.error(error);
    return "";
  }
}

/**
 * @param {App} app
 * @param {State} state
 */
function searchButton({ store, words: { say } }, state) {
  if (!state.examples[0]) return "";
  const { source, region } = state.examples[0];
  const label = say(region ? "welcome.detail" : "welcome.similar");
  const search = () => store.update({ ...state, collection: store.value.collection });
  const element = exampleButton(label, boxedFrame(source, region), search);
  element.ariaLabel = `${label}: ${nameOf(source)}`;
  return element;
}

/**
 * @param {string} label
 * @param {HTMLElement} picture
 * @param {() => void} onClick
 */
function exampleButton(label, picture, onClick) {
  const element = h(
    "button",
    { type: "button", class: "try" },
    h("span", { class: "window" }, picture),
    label,
  );
  element.addEventListener("click", onClick);
  return element;
}
