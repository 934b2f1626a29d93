/** @file Paints where a picture matches, once the visitor asks for that. */

/** @import { App } from "./app.js" */
/** @import { State } from "./state.js" */

import { checkbox, h } from "./dom.js";
import { running } from "./methods.js";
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
  #switch;
  /** One pixel a cell, which the browser smooths as it stretches it over the picture. */
  #canvas;
  /** @type {{ layer: HTMLElement, path: string, state: State } | undefined} */
  #subject;

  /** @param {App} app */
  constructor({ notices, words: { say } }) {
    this.#notices = notices;
    this.#canvas = h("canvas", {
      class: "heat",
      role: "img",
      "aria-label": say("viewer.heatPicture"),
    });
    this.#switch = checkbox(say("viewer.heat"), () => this.#paint());
    this.control = this.#switch.element;
    this.control.append(h("span", { class: "legend", title: say("viewer.heatLegend") }));
  }

  /**
   * Offers a map if the search can make one.
   * @param {HTMLElement} layer Over the picture.
   * @param {string} path
   * @param {State} state
   */
  show(layer, path, state) {
    this.control.hidden = !running(state).some(({ heatMap }) => heatMap);
    this.#subject = this.control.hidden ? undefined : { layer, path, state };
    this.#paint();
  }

  hide() {
    this.#subject = undefined;
    this.#paint();
  }

  #paint() {
    this.#canvas.remove();
    if (!this.#subject || !this.#switch.input.checked) return this.#notices.withdraw(this);
    const { layer, path, state } = this.#subject;
    const { query, options } = requestOf(state);
    this.#notices.attempt(this, async (signal) => {
      const map = await state.collection.index.heatMap(query, path, { ...options, signal });
      if (!map || signal.aborted) return;
      const { columns: width, rows: height, values } = map;
      const pixels = new ImageData(Uint8ClampedArray.from(values.flatMap(colourOf)), width, height);
      Object.assign(this.#canvas, { width, height }).getContext("2d")?.putImageData(pixels, 0, 0);
      layer.prepend(this.#canvas);
    });
  }
}

/** @param {number} value */
function colourOf(value) {
  const position = value * (RAMP.length - 1);
  const [from = [], to = from] = RAMP.slice(Math.floor(position));
  return from.map((start, channel) => start + ((to[channel] ?? start) - start) * (position % 1));
}
