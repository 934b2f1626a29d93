/** @file What stands in place of pictures, and says what to do next. */

import { h } from "./dom.js";

/**
 * @param {string} title
 * @param {string} advice
 * @param {...HTMLElement} actions
 */
export function message(title, advice, ...actions) {
  return h("div", { class: "message" }, h("strong", {}, title), h("p", {}, advice), ...actions);
}

/**
 * One that screen readers speak at once.
 * @type {typeof message}
 */
export function urgentMessage(...parts) {
  const element = message(...parts);
  element.setAttribute("role", "alert");
  return element;
}
