/** @file Everything that makes up the search, beside or above its results. */

/** @import { App } from "./app.js" */

import { addressOf, isShareable } from "./address.js";
import { button, h } from "./dom.js";
import { enlarged } from "./enlarged.js";
import { exampleStrip } from "./example-strip.js";
import { fieldList } from "./fields.js";
import { fileButton, PICTURE_FILES } from "./file-button.js";
import { adjustments, methodMenu } from "./options.js";
import { publisherLink } from "./picture.js";
import { Stage } from "./stage.js";
import { atStart, nameOf } from "./state.js";

const CONFIRMATION_MS = 2000;

/** @param {App} app */
export function queryPanel(app) {
  const { store, intake } = app;
  const { say } = app.words;
  const heading = app.heading(say("query.heading"));
  heading.classList.add("unseen");
  heading.tabIndex = -1;

  /** @param {import("./icons.js").IconName} icon */
  const quiet = (icon) => ({ kind: "quiet", icon });
  const leave = () => store.update(atStart(store.value.collection));
  const home = button(say("query.home"), leave, quiet("back"));
  const replace = fileButton(
    say("query.new"),
    PICTURE_FILES,
    (files) => intake.search(files),
    quiet("picture"),
  );
  const add = fileButton(
    say("query.add"),
    PICTURE_FILES,
    (files) => intake.add(files),
    quiet("add"),
  );
  const large = enlarged(app);
  const enlarge = button(say("query.enlarge"), large.open, quiet("enlarge"));
  const fields = fieldList(app);
  store.watch(["examples", "selected"], (state) =>
    fields.show(state.examples[state.selected]?.source),
  );
  // Where there is little room these fold away, to leave the results in sight.
  const finer = h(
    "div",
    { class: "finer" },
    caption(app),
    fields.element,
    adjustments(app),
    methodMenu(app),
    shareButton(app),
  );
  const unfold = () => (fold.ariaExpanded = String(finer.classList.toggle("unfolded")));
  const fold = button(say("query.options"), unfold, { kind: "quiet fold", icon: "options" });
  fold.ariaExpanded = "false";

  const stage = new Stage(app);
  const element = h(
    "div",
    { class: "panel", tabindex: -1 },
    heading,
    h("div", { class: "actions spread" }, home, replace),
    stage.element,
    h("div", { class: "tools" }, ...stage.buttons, enlarge, add, fold),
    exampleStrip(app, heading),
    finer,
  );
  return { element, heading, dialog: large.element };
}

/** @param {App} app */
function caption({ store, words: { say } }) {
  const element = h("div", { class: "query-caption" });
  store.watch(["examples", "selected", "moving"], ({ examples, selected, moving }) => {
    if (!examples[selected] || moving) return;
    const { source, negative } = examples[selected];
    const name = negative ? say("query.unlike", { name: nameOf(source) }) : nameOf(source);
    const text = h("p", { title: name, dir: "auto" }, name);
    element.replaceChildren(text, ...publisherLink(say, source, "quiet"));
  });
  return element;
}

/** @param {App} app */
function shareButton({ store, notices, settings, words: { say } }) {
  const label = new Text(say("query.copyLink"));
  const element = button("", copy, { kind: "quiet", icon: "link" });
  element.append(label);

  async function copy() {
    try {
      await navigator.clipboard.writeText(addressOf(store.value));
      notices.announce((label.data = say("query.copied")));
      setTimeout(() => (label.data = say("query.copyLink")), CONFIRMATION_MS);
    } catch {
      notices.problem(say("query.notCopied"));
    }
  }
  store.watch(["examples"], (state) => (element.hidden = !settings.history || !isShareable(state)));
  return element;
}
