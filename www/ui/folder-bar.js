/** @file Says that the visitor's own folder is being searched, and what was left out of it. */

/** @import { PassedOver, Skipped } from "../patchfind.js" */
/** @import { App } from "./app.js" */

import { button, h } from "./dom.js";
import { icon } from "./icons.js";
import { atStart } from "./state.js";
import { counted, numeral } from "./wording.js";

const MOST_LISTED = 200;

/** @param {App} app */
export function folderBar(app) {
  const { store } = app;
  const element = h("div", { class: "folder-bar" });
  const leave = button("Back to the collection", () => store.update(atStart(app.site)), {
    kind: "quiet",
  });
  store.watch(["collection"], ({ collection: { folder, index } }) => {
    element.hidden = folder === undefined;
    if (folder === undefined) return;
    const text = h("p", {}, "Searching ", h("b", {}, folder), " on your device.");
    element.replaceChildren(icon("folder"), text, leave);
    if (index.passedOver.length > 0) element.append(passedOverLine(index.passedOver));
    if (index.skipped.length > 0) element.append(skippedList(index.skipped));
  });
  return element;
}

/** @param {PassedOver[]} passedOver */
function passedOverLine(passedOver) {
  const kinds = passedOver.map(({ kind, count }) => `${numeral(count)} ${kind}`);
  return h("p", { class: "passed-over" }, `Files not searched: ${kinds.join(", ")}.`);
}

/** @param {Skipped[]} skipped */
function skippedList(skipped) {
  const lines = skipped.slice(0, MOST_LISTED).map(({ path, reason }) => `${path}: ${reason}`);
  if (skipped.length > MOST_LISTED) lines.push(`and ${numeral(skipped.length - MOST_LISTED)} more`);
  return h(
    "details",
    {},
    h("summary", {}, `${counted(skipped.length, "file")} could not be read`),
    h("ul", {}, ...lines.map((line) => h("li", {}, line))),
  );
}
