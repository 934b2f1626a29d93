/** @file Narrows the gallery or the results by words, folder, tag and the publisher's facets. */

/** @import { Facet, Filter } from "../patchfind.js" */
/** @import { App } from "./app.js" */
/** @import { Words } from "./words.js" */

import { button, h } from "./dom.js";
import { icon } from "./icons.js";
import { message } from "./message.js";
import { NO_FILTER } from "./state.js";

/** A longer menu is of no use, and stalls the page. The largest choices are kept. */
const MOST_CHOICES = 500;
const TYPING_PAUSE_MS = 150;

/** @param {App} app */
export function filterBar(app) {
  const { store, notices, words } = app;
  /** @param {Filter} changes */
  const change = (changes) => store.update({ filter: { ...store.value.filter, ...changes } });
  const { say } = words;
  const folders = facetMenu(words, say("filter.folder"), say("filter.allFolders"), (folder) =>
    change({ folder }),
  );
  const tags = facetMenu(words, say("filter.tag"), say("filter.allTags"), (tag) => change({ tag }));
  const element = h("div", { class: "filters" }, wordsField(app), folders.element, tags.element);
  /** @type {Map<string, ReturnType<typeof facetMenu>>} By the name of the field. */
  const fields = new Map();

  /** @param {string} name */
  function addMenu(name) {
    const menu = facetMenu(words, name, name, (value) =>
      change({ facets: { ...store.value.filter.facets, [name]: value } }),
    );
    menu.element.classList.add("field");
    element.append(menu.element);
    fields.set(name, menu);
    return menu;
  }

  /** A link may choose a value of any name, and the visitor must be able to see and undo that. */
  function showChoices() {
    const { folder, tag, facets = {} } = store.value.filter;
    folders.select(folder);
    tags.select(tag);
    const chosen = new Map(Object.entries(facets));
    for (const [name, value] of chosen) if (value && !fields.has(name)) addMenu(name);
    for (const [name, menu] of fields) menu.select(chosen.get(name));
  }

  store.watch(["filter"], showChoices);
  store.watch(["collection"], ({ collection }) =>
    notices.attempt(element, async (signal) => {
      const facets = await collection.index.facets({ limit: MOST_CHOICES });
      if (signal.aborted) return;
      folders.fill(facets.folders);
      tags.fill(facets.tags);
      for (const menu of fields.values()) menu.fill([]);
      for (const { name, values } of facets.fields)
        (fields.get(name) ?? addMenu(name)).fill(values);
      showChoices();
    }),
  );
  return element;
}

/** @param {App} app */
export function nothingPasses({ store, words: { say } }) {
  const clear = button(say("filter.clear"), () => store.update({ filter: NO_FILTER }));
  return message(say("filter.nothing"), say("filter.advice"), clear);
}

/** @param {App} app */
function wordsField({ store, words: { say } }) {
  const field = h("input", {
    type: "search",
    dir: "auto",
    placeholder: say("filter.words"),
    "aria-label": say("filter.wordsLabel"),
    enterkeyhint: "search",
  });
  let typing = 0;
  /** @type {unknown} The state that the last letters made, while they may still be added to. */
  let typed;

  const apply = () => {
    clearTimeout(typing);
    const { filter } = store.value;
    const [before, now] = [filter.words ?? "", field.value];
    if (now === before) return;
    // Back undoes a phrase, and not a letter.
    const goesOn = before && now && (now.startsWith(before) || before.startsWith(now));
    const step = goesOn && typed === store.value ? "replace" : "push";
    store.update({ filter: { ...filter, words: now || undefined } }, step);
    typed = store.value;
  };
  field.addEventListener("input", () => {
    clearTimeout(typing);
    typing = setTimeout(apply, TYPING_PAUSE_MS);
  });
  field.addEventListener("change", () => (typed = undefined));

  field.value = store.value.filter.words ?? "";
  store.subscribe((state, previous, step) => {
    // Letters typed since the last pause survive other changes, but belong to no other search.
    const hasLeft =
      step === "restore" ||
      (step === "push" && state.filter === NO_FILTER && state.examples !== previous.examples);
    if (!hasLeft && state.filter.words === previous.filter.words) return;
    clearTimeout(typing);
    if (field.value !== (state.filter.words ?? "")) field.value = state.filter.words ?? "";
  });
  return h("label", { class: "words" }, icon("search"), field);
}

/**
 * @param {Words} words
 * @param {string} label
 * @param {string} all What it says while nothing is chosen.
 * @param {(name: string | undefined) => void} onChoice
 */
function facetMenu(words, label, all, onChoice) {
  const element = h("select", { "aria-label": label, hidden: true });
  element.add(new Option(all, ""));
  element.addEventListener("change", () => onChoice(element.value || undefined));

  const select = (name = "") => {
    if (![...element.options].some(({ value }) => value === name)) {
      element.add(new Option(name, name));
    }
    element.value = name;
    element.classList.toggle("active", name !== "");
    element.hidden = element.length === 1;
  };

  /** @param {Facet[]} facets */
  const fill = (facets) => {
    element.length = 1;
    for (const { name, count } of facets) {
      element.add(new Option(`${name} (${words.numeral(count)})`, name));
    }
  };
  return { element, select, fill };
}
