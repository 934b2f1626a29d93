/** @file How to search: the switch, the slider, turned copies and the menu of methods. */

/** @import { App } from "./app.js" */

import { checkbox, h } from "./dom.js";
import { methodFor, methodNamed, methodsOf, notableDownload } from "./methods.js";
import { megabytes } from "./wording.js";

/** @param {App} app */
export function scopeSwitch(app) {
  const { store } = app;
  const note = h("p", { class: "hint" });
  const sides = [false, true].map((inside) => {
    const input = h("input", { type: "radio", name: "scope" });
    input.addEventListener("change", () => {
      store.update({ method: methodFor(store.value.collection, inside) });
    });
    const label = h("label", {}, input, inside ? "Inside pictures" : "Whole pictures");
    return { inside, input, label };
  });
  const group = h(
    "div",
    { class: "switch", role: "radiogroup", "aria-label": "Where to look" },
    ...sides.map(({ label }) => label),
  );
  const element = h("div", { class: "scope" }, group, note);

  whenMethodsChange(app, ({ collection, method }) => {
    const locates = methodNamed(collection, method)?.locates;
    for (const { inside, input } of sides) input.checked = inside === locates;
    element.hidden = sides.some(({ inside }) => !methodFor(collection, inside));
    const bytes = notableDownload(collection, methodFor(collection, true) ?? "");
    note.hidden = bytes === 0;
    note.textContent = `Looking inside downloads about ${megabytes(bytes)}.`;
  });
  return element;
}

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

  store.watch(["method", "texture", "turned"], (state) => {
    element.hidden = !methodNamed(state.collection, state.method)?.adjustable;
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
    choices.replaceChildren(...methods.map(methodChoice));
  });
  choices.addEventListener("change", ({ target }) => {
    store.update({ method: /** @type {HTMLInputElement} */ (target).value });
  });
  whenMethodsChange(app, ({ collection, method }) => {
    for (const input of choices.querySelectorAll("input")) {
      input.checked = input.value === method;
      const bytes = notableDownload(collection, input.value);
      const size = input.parentElement?.querySelector(".size");
      if (size) size.textContent = bytes ? ` Downloads about ${megabytes(bytes)}.` : "";
    }
  });
  return element;
}

/** @param {import("../patchfind.js").MethodInfo} method */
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
  store.watch(["collection", "method"], render);
  searcher.outcome.watch(["complete"], () => render(store.value));
}
