/** @file Narrows the gallery or the results by words, folder and tag. */

/** @import { Facet, Filter } from "../patchfind.js" */
/** @import { App } from "./app.js" */

import { button, h } from "./dom.js";
import { icon } from "./icons.js";
import { message } from "./messages.js";
import { NO_FILTER } from "./state.js";
import { numeral } from "./wording.js";

/** A longer menu is of no use, and stalls the page. The largest folders and tags are kept. */
const MOST_CHOICES = 500;
const TYPING_PAUSE_MS = 150;

/** @param {App} app */
export function filterBar({ store }) {
  /** @type {(changes: Filter, step?: import("./store.js").Step) => void} */
  const change = (changes, step) =>
    store.update({ filter: { ...store.value.filter, ...changes } }, step);

  const words = h("input", {
    type: "search",
    placeholder: "Filter",
    "aria-label": "Filter by name",
  });
  let typing = 0;
  words.addEventListener("input", () => {
    clearTimeout(typing);
    const apply = () => change({ words: words.value || undefined }, "replace");
    typing = setTimeout(apply, TYPING_PAUSE_MS);
  });
  const folders = facetMenu("Folder", "All folders", (folder) => change({ folder }));
  const tags = facetMenu("Tag", "All tags", (tag) => change({ tag }));

  let shownWords = "";
  store.watch(["filter"], ({ filter }) => {
    // Letters typed since the last pause must survive other changes.
    if (shownWords !== (filter.words ?? "")) words.value = shownWords = filter.words ?? "";
    folders.select(filter.folder);
    tags.select(filter.tag);
  });
  store.watch(["collection"], async ({ collection }) => {
    // Without the menus the rest still works, and the gallery reports what is wrong.
    const facets = await collection.index
      .facets({ limit: MOST_CHOICES })
      .catch(() => ({ folders: [], tags: [] }));
    if (collection !== store.value.collection) return;
    folders.fill(facets.folders, store.value.filter.folder);
    tags.fill(facets.tags, store.value.filter.tag);
  });

  const field = h("label", { class: "words" }, icon("search"), words);
  return h("div", { class: "filters" }, field, folders.element, tags.element);
}

/** @param {App} app */
export function nothingPasses({ store }) {
  const clear = button("Clear the filter", () => store.update({ filter: NO_FILTER }));
  return message(
    "No picture passes the filter",
    "Try fewer words, or another folder or tag.",
    clear,
  );
}

/**
 * @param {string} label
 * @param {string} all
 * @param {(name: string | undefined) => void} onChoice
 */
function facetMenu(label, all, onChoice) {
  const element = h("select", { "aria-label": label, hidden: true }, new Option(all, ""));
  element.addEventListener("change", () => onChoice(element.value || undefined));

  const select = (name = "") => {
    if (![...element.options].some(({ value }) => value === name)) {
      element.add(new Option(name, name));
    }
    element.value = name;
    element.classList.toggle("active", name !== "");
    element.hidden = element.length === 1;
  };

  /** @type {(facets: Facet[], selected: string | undefined) => void} */
  const fill = (facets, selected) => {
    element.length = 1;
    for (const { name, count } of facets) {
      element.add(new Option(`${name} (${numeral(count)})`, name));
    }
    select(selected);
  };
  return { element, select, fill };
}
