/** @file A picture on which a box is drawn, moved and resized, by pointer or by keyboard. */

/** @import { Rect } from "../patchfind.js" */
/** @import { Source } from "./state.js" */
/** @import { Say } from "./words.js" */

import { h, isShortcut } from "./dom.js";
import { frame, place } from "./picture.js";
import { moved, resized } from "./region.js";

/**
 * @typedef {object} Owner
 * @property {(press: PointerEvent) => boolean} takes Whether a press is meant for the box.
 * @property {(region: Rect) => void} onMove
 * @property {(by: "pointer" | "keyboard") => void} onRest
 * @property {(region: Rect | undefined) => void} onCancel With the box from before the movement.
 * @property {() => void} onRemove
 */

const GRIPS = ["n", "e", "s", "w", "nw", "ne", "se", "sw"];
/** A press that travels fewer pixels than this is a click, and draws nothing. */
const LEAST_DRAG = 6;
/** A finger that goes this many times further down than across is scrolling. */
const SCROLL_SLOPE = 2;
/** An arrow key moves a box by this share of the picture's long side. */
const KEY_STEP = 0.02;
/** @type {Record<string, [number, number]>} */
export const ARROWS = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

export class BoxEditor {
  #owner;
  #area;
  #shade = h("span");
  /** @type {Source | undefined} */
  #source;
  /** @type {Rect | undefined} */
  region;
  frame = h("span");
  box;
  /** @type {{ listeners: AbortController, undo: () => void } | undefined} */
  #drag;
  #isKeyed = false;

  /**
   * @param {HTMLElement} area Holds the picture, and takes presses beside it too.
   * @param {Say} say
   * @param {Owner} owner
   */
  constructor(area, say, owner) {
    this.#area = area;
    this.#owner = owner;
    this.box = h(
      "span",
      {
        class: "box editable",
        tabindex: 0,
        // Screen readers keep the arrow keys for themselves in any other role.
        role: "application",
        "aria-label": say("box.label"),
        "aria-describedby": "box-keys",
      },
      ...GRIPS.map((edges) => h("span", { class: "grip", "data-edges": edges })),
    );
    area.addEventListener("pointerdown", (event) => this.#onPress(event));
    // Browsers let only a listener that was there before the touch keep it from scrolling.
    const holdStill = (/** @type {TouchEvent} */ event) => {
      if (area.classList.contains("dragged") && event.cancelable) event.preventDefault();
    };
    area.addEventListener("touchmove", holdStill, { passive: false });
    this.box.addEventListener("keydown", (event) => this.#onKey(event));
    for (const type of ["keyup", "blur"]) this.box.addEventListener(type, () => this.#restKeys());
  }

  /**
   * @param {Source} source
   * @param {Rect | undefined} region
   * @param {string} alt
   */
  show(source, region, alt) {
    if (source !== this.#source) {
      this.letGo();
      this.#source = source;
      this.frame = frame(source, alt);
      this.frame.append(h("span", { class: "shade" }, this.#shade), this.box);
      this.#area.replaceChildren(this.frame);
    }
    this.region = region;
    place(this.box, region, source);
    place(this.#shade, region, source);
  }

  /** Ends any movement without a word to the owner. */
  letGo() {
    this.#drag?.listeners.abort();
    this.#drag = undefined;
    this.#isKeyed = false;
    this.#area.classList.remove("dragged");
  }

  /** @param {PointerEvent} press */
  #onPress(press) {
    // A second finger begins a pinch.
    this.#drag?.undo();
    this.#restKeys();
    if (!press.isPrimary || press.button !== 0 || !this.#owner.takes(press)) return;
    const [source, before] = [this.#source, this.region];
    if (!source) return;
    const target = /** @type {HTMLElement} */ (press.target);
    const bounds = this.frame.getBoundingClientRect();
    const scale = source.width / bounds.width;
    const held = target.closest(".editable, [data-example]") ? before : undefined;
    /** @type {Rect} */
    const start = held ?? [(press.x - bounds.x) * scale, (press.y - bounds.y) * scale, 0, 0];
    const edges = held ? target.dataset.edges : "se";
    const mayScroll =
      !held && press.pointerType === "touch" && getComputedStyle(this.#area).touchAction !== "none";
    let hasMoved = false;

    /** @param {PointerEvent} event */
    const follow = (event) => {
      const [dx, dy] = [event.x - press.x, event.y - press.y];
      if (!hasMoved) {
        if (Math.hypot(dx, dy) < (held ? 1 : LEAST_DRAG)) return;
        if (mayScroll && Math.abs(dy) > SCROLL_SLOPE * Math.abs(dx)) return this.letGo();
        hasMoved = true;
        this.#area.classList.add("dragged");
      }
      this.#owner.onMove(
        edges
          ? resized(start, edges, dx * scale, dy * scale, source)
          : moved(start, dx * scale, dy * scale, source),
      );
    };
    const release = () => {
      this.letGo();
      if (hasMoved) this.#owner.onRest("pointer");
    };
    const undo = () => {
      this.letGo();
      if (hasMoved) this.#owner.onCancel(before);
    };

    const listeners = new AbortController();
    this.#drag = { listeners, undo };
    const acts = { pointermove: follow, pointerup: release, pointercancel: undo };
    for (const [type, act] of Object.entries(acts)) {
      const listener = (/** @type {any} */ event) =>
        event.pointerId === press.pointerId && act(event);
      addEventListener(type, listener, { signal: listeners.signal, capture: true });
    }
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    const [arrow, source, region] = [ARROWS[event.key], this.#source, this.region];
    if (!source || !region || isShortcut(event)) return;
    if (arrow) {
      // As far on the screen, however large the picture is shown.
      const share = Math.min(this.#area.clientWidth / this.frame.clientWidth, 1);
      const step = Math.ceil(Math.max(source.width, source.height) * KEY_STEP * share);
      const [dx, dy] = [arrow[0] * step, arrow[1] * step];
      const vanishes = event.shiftKey && (region[2] + dx <= 0 || region[3] + dy <= 0);
      this.#isKeyed ||= !vanishes;
      if (!event.shiftKey) this.#owner.onMove(moved(region, dx, dy, source));
      else if (!vanishes) this.#owner.onMove(resized(region, "se", dx, dy, source));
    } else if (event.key === "Delete" || event.key === "Backspace") {
      this.#owner.onRemove();
    } else {
      return;
    }
    event.preventDefault();
  }

  #restKeys() {
    if (!this.#isKeyed) return;
    this.#isKeyed = false;
    this.#owner.onRest("keyboard");
  }
}
