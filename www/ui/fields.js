/** @file What the catalogue says of a picture beyond its title, and what its owner requires. */

/** @import { Field } from "../patchfind.js" */
/** @import { App } from "./app.js" */
/** @import { Source } from "./state.js" */

import { h } from "./dom.js";

const LONG_TEXT = 200;

/**
 * Credits come first and long texts last, where they push nothing out of sight.
 * @param {Field} field
 */
const placeOf = ({ kind, values }) =>
  kind === "credit" ? -1 : Number(values.join().length > LONG_TEXT);

/** @param {App} app */
export function fieldList({ store, notices, words }) {
  const list = h("dl");
  // It may scroll, so the keyboard must be able to reach it.
  const region = { role: "group", tabindex: 0, "aria-label": words.say("viewer.fields") };
  const element = h("div", { class: "fields", hidden: true, ...region }, list);
  /** @type {Source | undefined} */
  let shown;

  /** @param {Field} field */
  const entry = ({ name, values }) =>
    h("div", { dir: "auto" }, h("dt", {}, name), " ", h("dd", {}, values.join("; ")));

  /** @param {Source | undefined} source */
  function show(source) {
    if (source === shown) return;
    shown = source;
    element.hidden = true;
    const { index } = store.value.collection;
    if (!source || !("path" in source) || !index.hasFields) return notices.withdraw(element);
    notices.attempt(element, async (signal) => {
      const fields = await index.fields(source.path);
      if (signal.aborted) return;
      list.replaceChildren(...fields.sort((a, b) => placeOf(a) - placeOf(b)).map(entry));
      element.hidden = fields.length === 0;
      element.scrollTop = 0;
    });
  }
  return { element, show };
}

/**
 * The credits that most of the collection has, to stand above its pictures.
 * @param {App} app
 */
export function creditLine({ store }) {
  const element = h("p", { class: "credits", dir: "auto" });
  store.watch(["collection"], ({ collection: { index } }) => {
    element.textContent = element.title = index.credits.join(" · ");
    element.hidden = index.credits.length === 0;
  });
  return element;
}
