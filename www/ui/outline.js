/** @file Draws the corners of what was found over a picture. */

/** @import { Corners, Match } from "../patchfind.js" */
/** @import { Source } from "./state.js" */

import { h } from "./dom.js";
import { place } from "./picture.js";

const SVG = "http://www.w3.org/2000/svg";

/**
 * What marks a match on its picture: an outline if it is found, or else a box if it has one.
 * @param {Match} match
 * @param {Source} source
 */
export function markOf({ outline, box, found }, source) {
  if (outline) return outlineOn(source, outline);
  return place(h("span", { class: found === false ? "box alike" : "box" }), box, source);
}

/**
 * An outline to lay over a frame. What lies outside it can be shaded.
 * @param {Source} source
 * @param {Corners} corners
 */
export function outlineOn({ width, height }, corners) {
  const outline = document.createElementNS(SVG, "svg");
  outline.setAttribute("class", "outline");
  outline.setAttribute("viewBox", `0 0 ${width} ${height}`);
  outline.setAttribute("aria-hidden", "true");
  const inside = `M${corners.join(" ")}Z`;
  const parts = { outside: `M0,0H${width}V${height}H0Z${inside}`, casing: inside, line: inside };
  for (const [name, steps] of Object.entries(parts)) {
    const path = outline.appendChild(document.createElementNS(SVG, "path"));
    path.setAttribute("class", name);
    path.setAttribute("d", steps);
  }
  return outline;
}
