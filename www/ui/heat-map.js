/** @file Paints where a picture matches, once the visitor asks for that. */

/** @import { App } from "./app.js" */
/** @import { State } from "./state.js" */

import { checkbox, h } from "./dom.js";
import { requestOf } from "./state.js";

/** Red, green, blue and opacity, from the least alike to the most. The legend's style repeats them. */
const RAMP = [
  [16, 18, 56, 170],
  [70, 30, 100, 125],
  [215, 85, 70, 75],
  [255, 205, 80, 15],
];

export class HeatMap {
  #notices;
  /** One pixel a cell, which the browser smooths as it stretches it over the picture. */
  #canvas;

  /** @param {App} app */
  constructor({ notices, words: { say } }) {
    this.#notices = notices;
    const label = say("viewer.heatPicture");
    this.#canvas = h("canvas", { class: "heat", role: "img", "aria-label": label, hidden: true });
    this.control = checkbox(say("viewer.heat"), (shown) => (this.#canvas.hidden = !shown)).element;
    this.control.append(h("span", { class: "legend", title: say("viewer.heatLegend") }));
    this.hide();
  }

  /**
   * Offers a map if the search can make one.
   * @param {HTMLElement} layer Over the picture.
   * @param {string} path
   * @param {State} state
   */
  show(layer, path, state) {
    const { query, options } = requestOf(state);
    this.#notices.attempt(this, async (isLatest) => {
      const map = await state.collection.index.heatMap(query, path, options);
      if (!isLatest()) return;
      this.control.hidden = !map;
      if (!map) return;
      const { columns: width, rows: height, values } = map;
      const pixels = new ImageData(Uint8ClampedArray.from(values.flatMap(colourOf)), width, height);
      Object.assign(this.#canvas, { width, height }).getContext("2d")?.putImageData(pixels, 0, 0);
      layer.prepend(this.#canvas);
    });
  }

  hide() {
    this.#notices.withdraw(this);
    this.control.hidden = true;
  }
}

/** @param {number} value */
function colourOf(value) {
  const position = value * (RAMP.length - 1);
  const [from = [], to = from] = RAMP.slice(Math.floor(position));
  return from.map((start, channel) => start + ((to[channel] ?? start) - start) * (position % 1));
}
