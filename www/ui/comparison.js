/** @file Lays the query over a match, in its perspective, and wipes from the one to the other. */

/** @import { Corners } from "../patchfind.js" */
/** @import { Source } from "./state.js" */

import { checkbox, h } from "./dom.js";

/** @typedef {{ source: Source, corners: Corners }} Side */

export class Comparison {
  #switch;
  #slider = h("input", { type: "range", dir: "ltr" });
  #image = h("img", { draggable: "false" });
  #layer = h("span", { class: "aligned" }, this.#image);
  /** From fractions of the query to fractions of the match. */
  #map = new DOMMatrix();

  /** @param {import("./words.js").Say} say */
  constructor(say) {
    this.#switch = checkbox(say("viewer.compare"), () => this.#render());
    this.#slider.ariaLabel = say("viewer.wipe");
    this.#image.alt = say("viewer.aligned");
    this.controls = h("div", { class: "compare" }, this.#switch.element, this.#slider);
    this.#slider.addEventListener("input", () => this.#render());
    // The viewer steps through its results with these keys.
    this.#slider.addEventListener("keydown", (event) => event.stopPropagation());
    new ResizeObserver(() => this.#render()).observe(this.#layer);
  }

  /**
   * @param {HTMLElement} layer Over the match.
   * @param {Side} query
   * @param {Side} match
   */
  show(layer, query, match) {
    this.controls.hidden = false;
    this.#map = fromSquare(match).multiply(fromSquare(query).inverse());
    this.#image.src = query.source.preview;
    layer.append(this.#layer);
    this.#render();
  }

  hide() {
    this.controls.hidden = true;
    this.#layer.remove();
  }

  #render() {
    this.#layer.hidden = this.#slider.hidden = !this.#switch.input.checked;
    this.#layer.style.setProperty("--wipe", `${this.#slider.value}%`);
    const { width, height } = this.#layer.getBoundingClientRect();
    if (width === 0) return;
    const inPixels = new DOMMatrix().scale(width, height);
    this.#image.style.transform = String(inPixels.multiply(this.#map).multiply(inPixels.inverse()));
  }
}

/**
 * The perspective map from the unit square to four corners, as fractions of their picture
 * (Heckbert, 1989).
 * @param {Side} side
 */
function fromSquare({ source, corners: [[x0, y0], [x1, y1], [x2, y2], [x3, y3]] }) {
  const [skewX, skewY] = [x0 - x1 + x2 - x3, y0 - y1 + y2 - y3];
  const area = (x1 - x2) * (y3 - y2) - (x3 - x2) * (y1 - y2);
  const across = (skewX * (y3 - y2) - skewY * (x3 - x2)) / area;
  const down = (skewY * (x1 - x2) - skewX * (y1 - y2)) / area;
  const columns = [
    [x1 * (1 + across) - x0, y1 * (1 + across) - y0, 0, across],
    [x3 * (1 + down) - x0, y3 * (1 + down) - y0, 0, down],
    [0, 0, 1, 0],
    [x0, y0, 0, 1],
  ];
  return new DOMMatrix()
    .scale(1 / source.width, 1 / source.height)
    .multiply(new DOMMatrix(columns.flat()));
}
