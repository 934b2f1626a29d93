/** @file The ranked pictures: those in which the query is found, then those that resemble it. */

/** @import { Item, Match } from "../patchfind.js" */
/** @import { App } from "./app.js" */
/** @import { Outcome } from "./searcher.js" */
/** @import { State } from "./state.js" */

import { button, h, iconButton } from "./dom.js";
import { feedbackButtons } from "./feedback.js";
import { filterBar, nothingPasses } from "./filters.js";
import { Grid } from "./grid.js";
import { failure, message } from "./messages.js";
import { hasRegion, notableDownload } from "./methods.js";
import { markOf } from "./outline.js";
import { exampleOf, isFiltered } from "./state.js";
import { tile } from "./tile.js";
import { counted, megabytes } from "./wording.js";

/** @typedef {Match & { item: Item }} Result */

/**
 * @param {Outcome} outcome
 * @returns {Result[]}
 */
export function resultsOf({ results }) {
  if (!results) return [];
  return results.matches.map((match, at) => ({
    ...match,
    item: /** @type {Item} */ (results.items[at]),
  }));
}

/** @param {Pick<Match, "found">} match */
export function verdictOn({ found }) {
  return found ? "Found" : "Looks similar";
}

/** @param {App} app */
export function resultsView(app) {
  const { store, searcher } = app;
  const heading = app.heading("");
  const note = h("p", { class: "hint" });
  const progress = h("progress", { "aria-label": "Searching" });
  const trouble = h("div");
  const restHeading = app.heading("Looks similar");
  const finds = resultGrid(app, "Found");
  const resembling = resultGrid(app, "Looks similar");
  const lists = h("div", { class: "lists" }, finds.element, restHeading, resembling.element);
  const title = h("div", { class: "bar-title" }, heading, note);
  const bar = h("div", { class: "bar" }, title, filterBar(app), progress);
  const element = h("div", { class: "results" }, bar, trouble, lists);

  searcher.outcome.watch(["status", "fraction"], ({ status, fraction }) => {
    lists.ariaBusy = String(status === "searching");
    progress.hidden = status !== "searching";
    if (fraction === undefined) progress.removeAttribute("value");
    else progress.value = fraction;
  });

  searcher.outcome.watch(["results"], (outcome) => {
    const all = resultsOf(outcome);
    const found = setApart(store.value, all);
    restHeading.hidden = found.length === 0 || found.length === all.length;
    finds.show(found, found.length === all.length);
    resembling.show(
      all.filter((result) => !found.includes(result)),
      true,
    );
    heading.textContent = all[0] ? verdictOn({ found: found.length > 0 }) : "Results";
    note.textContent = outcome.complete ? summary(store.value, all) : "";
    if (outcome.complete && !store.value.moving) {
      app.notices.announce(`${counted(all.length, "result")}. ${note.textContent}`);
    }
  });

  searcher.outcome.watch(["status"], (outcome) =>
    trouble.replaceChildren(troubleWith(app, outcome)),
  );
  return element;
}

/**
 * The finds, unless they are only whole examples that have found themselves.
 * @param {State} state
 * @param {Result[]} results
 */
function setApart(state, results) {
  const found = results.filter(({ found }) => found);
  const isNews = hasRegion(state.examples) || found.some(({ item }) => !exampleOf(state, item));
  return isNews ? found : [];
}

/**
 * @param {State} state
 * @param {Result[]} results
 */
function summary(state, results) {
  if (results.length === 0) return "";
  if (results.every(({ found }) => found === undefined)) return "The most alike come first.";
  const found = results.filter(({ found }) => found);
  const others = found.filter(({ item }) => !exampleOf(state, item)).length;
  const picture = others < found.length ? "other picture" : "picture";
  const among = isFiltered(state.filter) ? " with this filter" : "";
  // A search can miss, so this does not say that there is nothing to find.
  if (others === 0) return `Nothing${found.length > 0 ? " else" : ""} was found${among}.`;
  const atLeast = found.length === results.length ? "at least " : "";
  return `Found in ${atLeast}${counted(others, picture)}.`;
}

/**
 * What stands in place of results, if anything.
 * @param {App} app
 * @param {Outcome} outcome
 */
function troubleWith(app, { status, results, error }) {
  const { searcher, store } = app;
  if (status === "failed") return failure("This search did not work", error, () => searcher.run());
  if (status === "done" && results?.matches.length === 0) {
    if (isFiltered(store.value.filter)) return nothingPasses(app);
    return message("Nothing was found", "Try another picture, or another way to search.");
  }
  if (status !== "asking") return "";
  const size = megabytes(notableDownload(store.value));
  const ask = message(
    `This search downloads about ${size}`,
    "It runs on your device, so it fetches the collection's data, and keeps it.",
    button("Download and search", () => searcher.consent(), { kind: "primary" }),
  );
  ask.role = "alert";
  return ask;
}

/**
 * @param {App} app
 * @param {string} label
 */
function resultGrid(app, label) {
  /** @type {Result[]} */
  let results = [];
  let endsTheList = false;
  const grid = new Grid({
    label,
    makeTile: (item) => resultTile(app, item, (position) => results[position]),
    onScroll: app.scrolling.listen,
    onRange(_, end) {
      // Not within the searcher's own call, where the other views have yet to hear of its results.
      if (endsTheList && end === results.length) queueMicrotask(() => app.searcher.more());
    },
  });

  /** @type {(shown: Result[], last: boolean) => void} */
  const show = (shown, last) => {
    [results, endsTheList] = [shown, last];
    grid.element.hidden = shown.length === 0;
    const { shape } = app.store.value.collection;
    grid.show({ count: shown.length, shape, itemAt: (position) => shown[position]?.item });
  };
  return { element: grid.element, show };
}

/**
 * @param {App} app
 * @param {Item} item
 * @param {(position: number) => Result | undefined} resultAt
 * @returns {import("./grid.js").Tile}
 */
function resultTile(app, item, resultAt) {
  /** @type {Result | undefined} */
  let result;
  const { element, picture } = tile(item, () => app.store.update({ opened: item.path }));
  /** @type {Element} */
  let mark = picture.appendChild(h("span", { hidden: true }));
  const badge = h("span", { class: "badge" });
  picture.after(badge);
  const feedback = h(
    "span",
    { class: "feedback" },
    ...feedbackButtons(app, () => result, iconButton),
  );
  element.append(feedback);

  /** @param {number} position */
  const update = (position) => {
    if (result === resultAt(position)) return;
    result = resultAt(position);
    if (result) mark.replaceWith((mark = markOf(result, item)));
    const example = exampleOf(app.store.value, item);
    feedback.hidden = Boolean(example);
    badge.hidden = !example;
    badge.textContent = example?.negative ? "Less like this" : "Your example";
  };
  return { element, update };
}
