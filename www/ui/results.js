/** @file The ranked pictures: those in which the query is found, then those that resemble it. */

/** @import { Item } from "../patchfind.js" */
/** @import { App } from "./app.js" */
/** @import { Outcome, Result } from "./searcher.js" */
/** @import { State } from "./state.js" */
/** @import { Say } from "./words.js" */

import { button, h, iconButton } from "./dom.js";
import { Feedback } from "./feedback.js";
import { creditLine } from "./fields.js";
import { filterBar, nothingPasses } from "./filters.js";
import { Grid } from "./grid.js";
import { message, urgentMessage } from "./message.js";
import { hasRegion, inMegabytes } from "./methods.js";
import { canPass } from "./notices.js";
import { chosenMethod } from "./options.js";
import { markOf } from "./outline.js";
import { exampleOf, isFiltered } from "./state.js";
import { tile } from "./tile.js";

/** @param {App} app */
export function resultsView(app) {
  const { searcher, notices } = app;
  const { say } = app.words;
  const heading = app.heading("");
  const note = h("p", { class: "hint" });
  const progress = h("progress", { "aria-label": say("results.searching") });
  const trouble = h("div");
  const restHeading = app.heading(say("results.similar"));
  const finds = resultGrid(app, say("results.found"));
  const resembling = resultGrid(app, say("results.similar"));
  const lists = h("div", { class: "lists" }, finds.element, restHeading, resembling.element);
  const title = h("div", { class: "bar-title" }, heading, note, chosenMethod(app));
  const bar = h("div", { class: "bar" }, title, filterBar(app), creditLine(app), progress);
  const element = h("div", { class: "results", tabindex: -1 }, bar, trouble, lists);

  searcher.outcome.watch(["status", "fraction"], ({ status, fraction }) => {
    lists.ariaBusy = String(status === "searching");
    progress.hidden = status !== "searching" && status !== "lengthening";
    if (fraction === undefined) progress.removeAttribute("value");
    else progress.value = fraction;
  });

  searcher.outcome.watch(["results"], ({ results, answers, complete }) => {
    const found = answers ? setApart(answers, results) : [];
    const rest = found.length > 0 ? results.filter((result) => !result.found) : results;
    restHeading.hidden = found.length === 0 || rest.length === 0;
    finds.show(found, rest.length === 0);
    resembling.show(rest, true);
    const first = found.length > 0 ? "found" : rest.length > 0 ? "similar" : "heading";
    heading.textContent = say(`results.${first}`);
    note.textContent = complete && answers ? summary(say, answers, results) : "";
    if (complete && !answers?.moving) {
      notices.announce(`${say("results.count", { count: results.length })} ${note.textContent}`);
    }
  });

  searcher.outcome.watch(["status", "results", "bytes"], (outcome) =>
    trouble.replaceChildren(troubleWith(app, outcome)),
  );
  return element;
}

/**
 * The finds, unless they are only whole examples that have found themselves.
 * @param {State} state
 * @param {Result[]} results
 */
function setApart({ examples }, results) {
  const found = results.filter(({ found }) => found);
  const isNews = hasRegion(examples) || found.some(({ item }) => !exampleOf(examples, item));
  return isNews ? found : [];
}

/**
 * @param {Say} say
 * @param {State} state
 * @param {Result[]} results
 */
function summary(say, { examples, filter }, results) {
  if (results.length === 0) return "";
  if (results.every(({ found }) => found === undefined)) return say("results.ranked");
  const found = results.filter(({ found }) => found);
  const count = found.filter(({ item }) => !exampleOf(examples, item)).length;
  if (count > 1 && found.length === results.length) return say("results.foundInMany", { count });
  if (count > 0)
    return say(count < found.length ? "results.foundInOthers" : "results.foundIn", { count });
  // A search can miss, so this does not say that there is nothing to find.
  const nothing = say(found.length > 0 ? "results.nothingElse" : "results.nothing");
  return isFiltered(filter) ? `${nothing} ${say("results.filtered")}` : nothing;
}

/**
 * What stands in place of results, if anything.
 * @param {App} app
 * @param {Outcome} outcome
 */
function troubleWith(app, { status, results, bytes, error }) {
  const { searcher, store, notices, words } = app;
  const { say } = words;
  const hasFilter = isFiltered(store.value.filter);
  if (status === "failed") {
    const retry = canPass(error) ? [button(say("notice.retry"), () => notices.retry())] : [];
    return urgentMessage(say("results.failed"), words.causeOf(error), ...retry);
  }
  if (status === "done" && results.length === 0) {
    return hasFilter ? nothingPasses(app) : message(say("results.nothing"), say("results.advice"));
  }
  if (status !== "asking") return "";
  return urgentMessage(
    // A filter spares part of the data.
    say(hasFilter ? "download.atMost" : "download.about", inMegabytes(bytes)),
    say("download.why"),
    button(say("download.agree"), () => searcher.consent(), { kind: "primary" }),
  );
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
      if (endsTheList && end === results.length) app.searcher.more();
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
  const feedback = new Feedback(app, iconButton);
  element.append(h("span", { class: "feedback" }, ...feedback.buttons));

  /** @param {number} position */
  const update = (position) => {
    if (result === resultAt(position)) return;
    result = resultAt(position);
    if (result) mark.replaceWith((mark = markOf(result, item)));
    feedback.show(result);
    const example = exampleOf(app.store.value.examples, item);
    badge.hidden = !example;
    badge.textContent = app.words.say(example?.negative ? "results.less" : "results.example");
  };
  return { element, update };
}
