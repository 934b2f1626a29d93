/** @file Enlarges and moves the picture on a wall: by wheel, fingers, double click and keys. */

import { ARROWS } from "./box-editor.js";
import { isShortcut } from "./dom.js";

const MOST = 8;
const STEP = 2;
/** A wheel doubles the size in this many pixels of scrolling. */
const WHEEL_PIXELS = 300;
/** An arrow key moves the picture by this share of the wall. */
const KEY_SHARE = 0.2;

/** @typedef {{ x: number, y: number }} Place */

export class Zoom {
  #wall;
  #onChange;
  /** @type {Map<number, Place>} */
  #pointers = new Map();
  #pans = false;
  factor = 1;

  /**
   * @param {HTMLElement} wall It scrolls, and its child grows with `--zoom`.
   * @param {() => void} onChange
   */
  constructor(wall, onChange) {
    this.#wall = wall;
    this.#onChange = onChange;
    wall.addEventListener("wheel", (event) => this.#onWheel(event), { passive: false });
    wall.addEventListener("dblclick", (event) =>
      this.#zoomTo(this.isMost ? 1 : this.factor * STEP, event),
    );
    wall.addEventListener("keydown", (event) => this.#onKey(event));
    wall.addEventListener("pointerdown", (press) => {
      if (press.isPrimary) this.#pointers.clear();
      this.#pointers.set(press.pointerId, press);
      this.#pans = this.takes(press) || this.#pointers.size > 1;
      if (this.#pans && press.pointerType === "mouse") wall.setPointerCapture(press.pointerId);
    });
    wall.addEventListener("pointermove", (event) => this.#onMove(event));
    for (const type of /** @type {const} */ (["pointerup", "pointercancel"])) {
      wall.addEventListener(type, ({ pointerId }) => this.#pointers.delete(pointerId));
    }
  }

  get isMost() {
    return this.factor >= MOST;
  }

  /**
   * Whether a press moves the picture, and not a box.
   * @param {PointerEvent} press
   */
  takes({ target, shiftKey, button }) {
    const isOnBox = /** @type {Element} */ (target).closest(".editable");
    return this.factor > 1 && button === 0 && !shiftKey && !isOnBox;
  }

  /** @param {1 | -1} direction */
  step(direction) {
    this.#zoomTo(this.factor * STEP ** direction);
  }

  reset() {
    this.#zoomTo(1);
  }

  /**
   * @param {number} factor
   * @param {Place} [fixed] The place on the screen that stays where it is.
   */
  #zoomTo(factor, fixed = middleOf(this.#wall.getBoundingClientRect())) {
    const bounds = () => (this.#wall.firstElementChild ?? this.#wall).getBoundingClientRect();
    const before = bounds();
    this.factor = Math.min(Math.max(factor, 1), MOST);
    this.#wall.style.setProperty("--zoom", String(this.factor));
    this.#wall.classList.toggle("zoomed", this.factor > 1);
    const after = bounds();
    const growth = after.width / before.width || 1;
    this.#wall.scrollBy(
      after.x + (fixed.x - before.x) * growth - fixed.x,
      after.y + (fixed.y - before.y) * growth - fixed.y,
    );
    this.#onChange();
  }

  /** @param {WheelEvent} event */
  #onWheel(event) {
    event.preventDefault();
    // A touchpad's pinch comes as a wheel with Ctrl, in small steps.
    const pixels = event.deltaY * (event.deltaMode > 0 ? 30 : event.ctrlKey ? 3 : 1);
    this.#zoomTo(this.factor * 2 ** (-pixels / WHEEL_PIXELS), event);
  }

  /** @param {PointerEvent} event */
  #onMove(event) {
    const last = this.#pointers.get(event.pointerId);
    if (!last || !this.#pans) return;
    const [other] = [...this.#pointers.values()].filter((place) => place !== last);
    this.#pointers.set(event.pointerId, event);
    const share = other ? 0.5 : 1;
    this.#wall.scrollBy((last.x - event.x) * share, (last.y - event.y) * share);
    if (!other) return;
    /** @param {Place} place */
    const reach = ({ x, y }) => Math.max(Math.hypot(x - other.x, y - other.y), 1);
    const between = { x: (event.x + other.x) / 2, y: (event.y + other.y) / 2 };
    this.#zoomTo((this.factor * reach(event)) / reach(last), between);
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    if (event.defaultPrevented || isShortcut(event)) return;
    const arrow = this.factor > 1 && ARROWS[event.key];
    const { clientWidth, clientHeight } = this.#wall;
    if (arrow)
      this.#wall.scrollBy(arrow[0] * clientWidth * KEY_SHARE, arrow[1] * clientHeight * KEY_SHARE);
    else if (event.key === "+" || event.key === "=") this.step(1);
    else if (event.key === "-") this.step(-1);
    else return;
    event.preventDefault();
  }
}

/** @param {DOMRect} rect */
function middleOf({ x, y, width, height }) {
  return { x: x + width / 2, y: y + height / 2 };
}
