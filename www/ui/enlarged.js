/** @file The selected example, large enough to draw a box around a small mark. */

/** @import { App } from "./app.js" */
/** @import { OwnPicture } from "./state.js" */

import { largeDialog } from "./dialog.js";
import { button, h } from "./dom.js";
import { Loupe } from "./loupe.js";
import { nameOf, withRegion } from "./state.js";

/** The long side at which the visitor's own picture is shown. */
const SHARP_SIDE = 2560;

/** @param {App} app */
export function enlarged(app) {
  const { store, notices } = app;
  const { say } = app.words;
  const { element, body, title } = largeDialog(app, "enlarged", () => element.close());
  const search = button(say("box.search"), apply, { kind: "primary", icon: "search" });
  const loupe = new Loupe(say, (region) => (search.ariaDisabled = String(!region)));
  body.append(loupe.element, h("div", { class: "actions" }, loupe.controls, search));
  let sharp = "";

  function open() {
    const { source, region } = store.value.examples[store.value.selected];
    title.textContent = nameOf(source);
    element.showModal();
    const picture = loupe.show(source, region);
    if ("picture" in source) sharpen(source, picture);
  }

  /** @type {(source: OwnPicture, frame: HTMLElement) => Promise<void>} */
  const sharpen = (source, frame) =>
    notices.attempt(element, async (signal) => {
      const { index } = store.value.collection;
      const { picture } = await index.preview(source.picture, { size: SHARP_SIDE });
      if (signal.aborted) return;
      URL.revokeObjectURL(sharp);
      sharp = URL.createObjectURL(picture);
      frame.querySelector("img")?.setAttribute("src", sharp);
    });

  function apply() {
    if (!loupe.region) return;
    element.close();
    store.update(withRegion(store.value, loupe.region));
  }

  element.addEventListener("close", () => element.open || notices.withdraw(element));
  store.watch(["examples", "selected", "opened"], () => element.close());
  return { element, open };
}
