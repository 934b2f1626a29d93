/** @file Everything that makes up the search, beside or above its results. */

/** @import { App } from "./app.js" */

import { isShareable } from "./address.js";
import { button, h } from "./dom.js";
import { exampleStrip } from "./example-strip.js";
import { fileButton, PICTURE_FILES } from "./intake.js";
import { adjustments, methodMenu } from "./options.js";
import { publisherLink } from "./picture.js";
import { RegionEditor } from "./region-editor.js";
import { atStart } from "./state.js";
import { nameOf } from "./wording.js";

const CONFIRMATION_MS = 2000;

/** @param {App} app */
export function queryPanel(app) {
  const { store, intake } = app;
  const heading = app.heading("Your search");
  heading.classList.add("unseen");
  heading.tabIndex = -1;

  const home = button("All pictures", () => store.update(atStart(store.value.collection)), {
    kind: "quiet",
    icon: "back",
  });
  const replace = fileButton("New picture", PICTURE_FILES, (files) => intake.search(files), {
    kind: "quiet",
    icon: "picture",
  });
  const add = fileButton("Add a picture", PICTURE_FILES, (files) => intake.add(files), {
    kind: "quiet",
    icon: "add",
  });

  const editor = new RegionEditor(app);
  const caption = h("div", { class: "query-caption" });
  editor.stage.after(caption);
  store.watch(["examples", "selected", "moving"], ({ examples, selected, moving }) => {
    const example = examples[selected];
    if (!example || moving) return;
    const name = (example.negative ? "Less like " : "") + nameOf(example.source);
    caption.replaceChildren(
      h("p", { title: name }, name),
      ...publisherLink(example.source, "quiet"),
    );
  });

  const element = h(
    "div",
    { class: "panel" },
    heading,
    h("div", { class: "actions spread" }, home, replace),
    editor.element,
    h("div", { class: "actions tools" }, ...editor.buttons, add),
    exampleStrip(app, heading),
    ...finerPoints(adjustments(app), methodMenu(app), shareButton(app)),
  );
  return { element, heading };
}

/**
 * Where the panel lies above the results these fold away, to leave the results in sight.
 * @param {...HTMLElement} parts
 */
function finerPoints(...parts) {
  const toggle = button(
    "Options",
    () => {
      toggle.ariaExpanded = String(toggle.ariaExpanded !== "true");
    },
    { kind: "quiet fold", icon: "next" },
  );
  toggle.ariaExpanded = "false";
  return [toggle, h("div", { class: "finer" }, ...parts)];
}

/** @param {App} app */
function shareButton({ store, notices, settings }) {
  const label = new Text("Copy a link to this search");
  const resting = label.data;
  const element = button("", copy, { kind: "quiet", icon: "link" });
  element.append(label);

  async function copy() {
    try {
      await navigator.clipboard.writeText(location.href);
      notices.announce((label.data = "Link copied"));
      setTimeout(() => (label.data = resting), CONFIRMATION_MS);
    } catch {
      notices.show("The link could not be copied. Copy it from the address bar.");
    }
  }
  store.watch(["examples"], (state) => (element.hidden = !settings.history || !isShareable(state)));
  return element;
}
