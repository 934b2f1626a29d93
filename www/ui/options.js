/** @file How to search: the slider, turned copies and the menu of methods. */

/** @import { MethodInfo } from "../patchfind.js" */
/** @import { App } from "./app.js" */

import { button, checkbox, h } from "./dom.js";
import {
  DEFAULT_SEARCH,
  inMegabytes,
  isAdjustable,
  methodsOf,
  notableDownload,
} from "./methods.js";

/** @param {App} app */
export function adjustments({ store, words: { say } }) {
  const slider = h("input", {
    type: "range",
    min: 0,
    max: 1,
    step: 0.05,
    "aria-label": say("options.weight"),
  });
  /** @type {number | undefined} The weight from before the slider was moved. */
  let from;
  slider.addEventListener("input", () => {
    from ??= store.value.texture;
    store.update({ texture: slider.valueAsNumber, moving: true }, "skip");
  });
  // A slider that is let go where it began reports no change.
  for (const type of ["change", "pointerup", "pointercancel", "blur"]) {
    slider.addEventListener(type, () => {
      const { moving, texture } = store.value;
      if (from !== undefined && moving)
        store.update({ moving: false }, texture === from ? "skip" : "push");
      from = undefined;
    });
  }
  const turned = checkbox(say("options.turned"), (turned) => store.update({ turned }));
  const weight = h(
    "div",
    { class: "weight" },
    h("span", {}, say("options.colour")),
    slider,
    h("span", {}, say("options.texture")),
  );
  const element = h("div", { class: "adjustments" }, weight, turned.element);

  store.watch(["collection", "examples", "method", "texture", "turned"], (state) => {
    element.hidden = !isAdjustable(state);
    slider.valueAsNumber = state.texture;
    const texture = Math.round(state.texture * 100);
    slider.ariaValueText = say("options.weightValue", { colour: 100 - texture, texture });
    turned.input.checked = state.turned;
  });
  return element;
}

/** @param {App} app */
export function methodMenu(app) {
  const { store, searcher } = app;
  const { say } = app.words;
  const title = say("options.methods");
  const choices = h("div", { class: "methods", role: "radiogroup", "aria-label": title });
  const element = h("details", {}, h("summary", {}, title), choices);

  store.watch(["collection"], ({ collection }) => {
    const methods = methodsOf(collection);
    element.hidden = methods.length < 2;
    choices.replaceChildren(
      methodChoice(DEFAULT_SEARCH, {
        label: say("options.usual"),
        summary: say("options.usualSummary"),
      }),
      ...methods.map((method) => methodChoice(method.name, described(app, method))),
    );
  });
  choices.addEventListener("change", ({ target }) => {
    store.update({ method: /** @type {HTMLInputElement} */ (target).value });
  });

  const render = () => {
    for (const input of choices.querySelectorAll("input")) {
      const method = input.value;
      input.checked = method === store.value.method;
      // What the usual search reads depends on what it finds.
      const bytes = method !== DEFAULT_SEARCH && notableDownload({ ...store.value, method });
      const size = input.parentElement?.querySelector(".size");
      if (size) size.textContent = bytes ? ` ${say("options.download", inMegabytes(bytes))}` : "";
    }
  };
  store.watch(["collection", "examples", "method"], render);
  // A search may have finished a download.
  searcher.outcome.watch(["status"], () => queueMicrotask(render));
  return element;
}

/**
 * Names a method that runs in place of the usual search, and leads back to that.
 * @param {App} app
 */
export function chosenMethod(app) {
  const element = h("span", { class: "chosen" });
  const leave = () => app.store.update({ method: DEFAULT_SEARCH });
  app.store.watch(["collection", "method"], ({ collection, method }) => {
    const info = collection.index.methods.find(({ name }) => name === method);
    element.hidden = !info;
    if (!info) return;
    const { label } = described(app, info);
    element.replaceChildren(button(label, leave, { icon: "close" }));
    element.children[0].ariaLabel = app.words.say("options.leaveMethod", { method: label });
  });
  return element;
}

/**
 * @param {App} app
 * @param {MethodInfo} method
 */
function described({ words, store }, { name, family, label, summary }) {
  const translated = words.translation(`method.${family}`);
  const namesakes = store.value.collection.index.methods.filter((other) => other.family === family);
  return {
    label: translated && namesakes.length > 1 ? `${translated} (${name})` : (translated ?? label),
    summary: words.translation(`method.${family}.summary`) ?? summary,
  };
}

/**
 * @param {string} value
 * @param {{ label: string, summary: string }} about
 */
function methodChoice(value, { label, summary }) {
  const about = h("span", { class: "hint" }, summary, h("b", { class: "size" }));
  const input = h("input", { type: "radio", name: "method", value });
  return h("label", { class: "check" }, input, h("span", {}, label, about));
}
