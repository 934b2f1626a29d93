/** @file Says that the visitor's own folder is being searched, and what was left out of it. */

/** @import { PassedOver, Skipped } from "../patchfind.js" */
/** @import { App } from "./app.js" */
/** @import { Words } from "./words.js" */

import { button, h } from "./dom.js";
import { icon } from "./icons.js";
import { atStart } from "./state.js";

const MOST_LISTED = 200;

/** @param {App} app */
export function folderBar(app) {
  const { store, words } = app;
  const element = h("div", { class: "folder-bar" });
  const leave = button(words.say("folder.leave"), () => store.update(atStart(app.site)), {
    kind: "quiet",
  });
  store.watch(["collection"], ({ collection: { folder, index } }) => {
    element.hidden = folder === undefined;
    if (folder === undefined) return;
    const text = h("p", {}, words.say("folder.searching", { name: folder }));
    element.replaceChildren(icon("folder"), text, leave);
    if (index.passedOver.length > 0) {
      element.append(h("p", { class: "passed-over" }, passedOverLine(words, index.passedOver)));
    }
    if (index.skipped.length > 0) element.append(skippedList(words, index.skipped));
  });
  return element;
}

/**
 * @param {Words} words
 * @param {PassedOver[]} passedOver
 */
export function passedOverLine(words, passedOver) {
  const kinds = passedOver.map(
    ({ kind, count }) => `${words.numeral(count)} ${words.translation(`kind.${kind}`) ?? kind}`,
  );
  return words.say("folder.passedOver", { kinds: kinds.join(", ") });
}

/**
 * @param {Words} words
 * @param {Skipped[]} skipped
 */
function skippedList(words, skipped) {
  const lines = skipped
    .slice(0, MOST_LISTED)
    .map(({ path, code }) => `${path}: ${words.causeOf({ kind: "picture", code })}`);
  const count = skipped.length;
  if (count > MOST_LISTED)
    lines.push(words.say("folder.moreSkipped", { count: count - MOST_LISTED }));
  return h(
    "details",
    {},
    h("summary", {}, words.say("folder.skipped", { count })),
    h("ul", {}, ...lines.map((line) => h("li", {}, line))),
  );
}
