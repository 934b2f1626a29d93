/** @file How to search: the slider, turned copies and the menu of methods. */

/** @import { App } from "./app.js" */

import { checkbox, h } from "./dom.js";
import { DEFAULT_SEARCH, isAdjustable, methodsOf, notableDownload } from "./methods.js";
import { megabytes } from "./wording.js";

const USUAL_CHOICE = {
  name: DEFAULT_SEARCH,
  label: "The usual search",
  summary: "What is found comes first, and then what looks similar.",
};

/** @param {App} app */
export function adjustments({ store }) {
  const slider = h("input", {
    type: "range",
    min: 0,
    max: 1,
    step: 0.05,
    "aria-label": "Colour or texture",
  });
  slider.addEventListener("input", () => {
    store.update({ texture: slider.valueAsNumber, moving: true }, "skip");
  });
  // A slider that is let go where it began reports no change.
  for (const type of ["change", "pointerup", "blur"]) {
    slider.addEventListener(type, () => {
      if (store.value.moving) store.update({ moving: false }, "replace");
    });
  }
  const turned = checkbox("Also find mirrored or turned copies", (turned) =>
    store.update({ turned }, "replace"),
  );
  const weight = h(
    "div",
    { class: "weight" },
    h("span", {}, "Colour"),
    slider,
    h("span", {}, "Texture"),
  );
  const element = h("div", { class: "adjustments" }, weight, turned.element);

  store.watch(["collection", "examples", "method", "texture", "turned"], (state) => {
    element.hidden = !isAdjustable(state);
    slider.valueAsNumber = state.texture;
    const percent = Math.round(state.texture * 100);
    slider.ariaValueText = `${100 - percent}% colour, ${percent}% texture`;
    turned.input.checked = state.turned;
  });
  return element;
}

/** @param {App} app */
export function methodMenu(app) {
  const { store } = app;
  const choices = h("div", { class: "methods", role: "radiogroup", "aria-label": "Method" });
  const element = h("details", {}, h("summary", {}, "Other ways to search"), choices);

  store.watch(["collection"], ({ collection }) => {
    const methods = methodsOf(collection);
    element.hidden = methods.length < 2;
    choices.replaceChildren(...[USUAL_CHOICE, ...methods].map(methodChoice));
  });
  choices.addEventListener("change", ({ target }) => {
    store.update({ method: /** @type {HTMLInputElement} */ (target).value });
  });
  whenMethodsChange(app, (state) => {
    for (const input of choices.querySelectorAll("input")) {
      input.checked = input.value === state.method;
      const bytes = notableDownload({ ...state, method: input.value });
      const size = input.parentElement?.querySelector(".size");
      if (size) size.textContent = bytes ? ` Downloads about ${megabytes(bytes)}.` : "";
    }
  });
  return element;
}

/** @param {typeof USUAL_CHOICE} method */
function methodChoice({ name, label, summary }) {
  const about = h("span", { class: "hint" }, summary, h("b", { class: "size" }));
  const input = h("input", { type: "radio", name: "method", value: name });
  return h("label", { class: "check" }, input, h("span", {}, label, about));
}

/**
 * Renders when another method is chosen, and when a search may have finished a download.
 * @param {App} app
 * @param {(state: import("./state.js").State) => void} render
 */
function whenMethodsChange({ store, searcher }, render) {
  store.watch(["collection", "examples", "method"], render);
  searcher.outcome.watch(["complete"], () => render(store.value));
}
