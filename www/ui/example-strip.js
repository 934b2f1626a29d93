/** @file The examples of a search that has several: to select one, or take it out. */

/** @import { App } from "./app.js" */
/** @import { Example } from "./state.js" */

import { h, hasFocus, iconButton } from "./dom.js";
import { icon } from "./icons.js";
import { boxedFrame } from "./picture.js";
import { nameOf, withoutExample } from "./state.js";

/**
 * @param {App} app
 * @param {HTMLElement} fallback Takes the focus when the strip goes.
 */
export function exampleStrip({ store, words: { say } }, fallback) {
  const element = h("ul", { class: "examples", "aria-label": say("query.examples") });

  /** @type {(example: Example, position: number) => HTMLElement} */
  const entry = ({ source, region, negative }, position) => {
    const name = region ? say("query.detailOf", { name: nameOf(source) }) : nameOf(source);
    const label = say(negative ? "query.unlike" : "query.like", { name });
    const select = h(
      "button",
      {
        type: "button",
        class: `mat ${negative ? "negative" : ""}`,
        title: label,
        "aria-label": label,
        "aria-current": position === store.value.selected && "true",
      },
      boxedFrame(source, region),
      negative ? h("span", { class: "badge" }, icon("less")) : "",
    );
    select.addEventListener("click", () => store.update({ selected: position }, "replace"));
    const remove = () => store.update(withoutExample(store.value, position));
    return h("li", {}, select, iconButton(say("query.remove", { name }), remove, "close"));
  };

  store.watch(["examples", "selected", "moving"], ({ examples, moving }) => {
    if (moving) return;
    const hadFocus = hasFocus(element);
    element.hidden = examples.length < 2;
    element.replaceChildren(...examples.map(entry));
    const current = /** @type {HTMLElement | null} */ (element.querySelector("[aria-current]"));
    if (hadFocus) (element.hidden ? fallback : current)?.focus();
  });
  return element;
}
