/** @file The pictures of one item, such as its front and its back, to choose among. */

/** @import { Item } from "../patchfind.js" */
/** @import { App } from "./app.js" */

import { h } from "./dom.js";
import { frame } from "./picture.js";
import { nameOf } from "./state.js";

const MOST_VIEWS = 24;

/**
 * @param {App} app
 * @param {(item: Item) => void} onChoice
 */
export function viewStrip({ store, notices, words }, onChoice) {
  const element = h("ul", {
    class: "views",
    "aria-label": words.say("viewer.views"),
    hidden: true,
  });

  /** @type {(item: Item, isCurrent: boolean) => HTMLElement} */
  const entry = (item, isCurrent) => {
    // The pictures of an item often share its title.
    const name = item.title ? `${nameOf(item)}, ${item.path}` : nameOf(item);
    const attributes = { title: name, "aria-label": name, "aria-current": isCurrent && "true" };
    const choose = h("button", { type: "button", class: "mat", ...attributes }, frame(item));
    choose.addEventListener("click", () => {
      element.querySelector("[aria-current]")?.removeAttribute("aria-current");
      choose.setAttribute("aria-current", "true");
      onChoice(item);
    });
    return h("li", {}, choose);
  };

  /** @param {Item | undefined} item */
  function show(item) {
    element.hidden = true;
    element.replaceChildren();
    if (!item?.group && !item?.url) return notices.withdraw(element);
    notices.attempt(element, async (signal) => {
      const views = await store.value.collection.index.views(item.path, { limit: MOST_VIEWS });
      if (signal.aborted) return;
      if (views.every(({ path }) => path !== item.path)) views.unshift(item);
      element.hidden = views.length < 2;
      element.replaceChildren(...views.map((view) => entry(view, view.path === item.path)));
    });
  }
  return { element, show };
}
