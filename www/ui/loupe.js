/** @file A picture as large as fits, to zoom into and to draw a box on. */

/** @import { Rect } from "../patchfind.js" */
/** @import { Source } from "./state.js" */
/** @import { Say } from "./words.js" */

import { BoxEditor } from "./box-editor.js";
import { button, h, iconButton } from "./dom.js";
import { centred, moved } from "./region.js";
import { nameOf } from "./state.js";
import { Zoom } from "./zoom.js";

export class Loupe {
  #editor;
  #zoom;
  #tools;
  #onRegion;
  /** @type {Source | undefined} */
  source;
  /** For what is laid over the picture, beneath the box. */
  layer = h("span");

  /**
   * @param {Say} say
   * @param {(region: Rect | undefined) => void} onRegion
   */
  constructor(say, onRegion) {
    this.#onRegion = onRegion;
    this.element = h("div", {
      class: "wall loupe",
      dir: "ltr",
      tabindex: 0,
      role: "group",
      "aria-label": say("zoom.label"),
    });
    this.#zoom = new Zoom(this.element, () => this.#renderTools());
    this.#editor = new BoxEditor(this.element, say, {
      takes: (press) => !this.#zoom.takes(press),
      onMove: (region) => this.#setRegion(region),
      onRest() {},
      onCancel: (region) => this.#setRegion(region),
      onRemove: () => this.#setRegion(undefined),
    });
    this.#tools = {
      out: iconButton(say("zoom.out"), () => this.#zoom.step(-1), "subtract"),
      in: iconButton(say("zoom.in"), () => this.#zoom.step(1), "add"),
      draw: button(say("box.draw"), () => this.#addBox(), { kind: "quiet", icon: "crop" }),
      remove: button(say("box.remove"), () => this.#setRegion(undefined), {
        kind: "quiet",
        icon: "close",
      }),
    };
    this.controls = h("div", { class: "loupe-tools", tabindex: -1 }, ...Object.values(this.#tools));
  }

  get region() {
    return this.#editor.region;
  }

  /**
   * Starts afresh, and returns the picture's frame.
   * @param {Source} source
   * @param {Rect} [region]
   */
  show(source, region) {
    this.source = source;
    this.#setRegion(region);
    this.#editor.frame.querySelector(".shade")?.before(this.layer);
    this.#zoom.reset();
    return this.#editor.frame;
  }

  /** @param {Rect | undefined} region */
  #setRegion(region) {
    if (this.source) this.#editor.show(this.source, region, nameOf(this.source));
    this.#renderTools();
    this.#onRegion(region);
  }

  /** In the middle of what can be seen. */
  #addBox() {
    const { source } = this;
    if (!source) return;
    const [wall, picture] = [this.element, this.#editor.frame].map((it) =>
      it.getBoundingClientRect(),
    );
    const scale = source.width / picture.width;
    const [width, height] = [
      Math.min(wall.width, picture.width) * scale,
      Math.min(wall.height, picture.height) * scale,
    ];
    const seen = { width: Math.round(width), height: Math.round(height) };
    const [left, top] = [Math.max(wall.x - picture.x, 0), Math.max(wall.y - picture.y, 0)];
    this.#setRegion(moved(centred(seen), left * scale, top * scale, source));
    this.#editor.box.focus({ preventScroll: true });
  }

  #renderTools() {
    this.#tools.out.ariaDisabled = String(this.#zoom.factor === 1);
    this.#tools.in.ariaDisabled = String(this.#zoom.isMost);
    this.#tools.draw.hidden = Boolean(this.region);
    this.#tools.remove.hidden = !this.region;
  }
}
