/** @file One picture in a grid. */

/** @import { Item } from "../patchfind.js" */

import { h } from "./dom.js";
import { frame } from "./picture.js";
import { nameOf } from "./state.js";

/**
 * @param {Item} item
 * @param {() => void} onClick
 */
export function tile(item, onClick) {
  const picture = frame(item);
  const main = h(
    "button",
    { type: "button", class: "tile", title: item.title ?? item.path },
    h("span", { class: "mat" }, picture),
    h("span", { class: "caption" }, nameOf(item)),
  );
  main.addEventListener("click", onClick);
  return { element: h("li", { "data-path": item.path }, main), picture };
}
