/** @file A grid of any length that holds only the tiles near the screen. */

/** @import { Item } from "../patchfind.js" */

import { h, hasFocus, isShortcut, stepOf } from "./dom.js";

/**
 * @typedef {object} Tile
 * @property {HTMLLIElement} element Its first button is the main one.
 * @property {(position: number) => void} [update] Called when the grid's contents change.
 */

/**
 * @typedef {object} Contents
 * @property {number} count
 * @property {number} shape Width over height of a tile's picture.
 * @property {(position: number) => Item | undefined} itemAt Nothing while it loads.
 */

/** Rows kept ready on each side of the screen. */
const SPARE_ROWS = 2;

export class Grid {
  element;
  /** @type {Contents} */
  #contents = { count: 0, shape: 1, itemAt: () => undefined };
  /** @type {Map<string, Tile & { position: number }>} By preview and path, so pictures never flicker. */
  #tiles = new Map();
  #makeTile;
  #onRange;
  #layout = { columns: 1, width: 0, across: 0, down: 1 };
  /** The one tile that Tab stops at; arrow keys reach the others. */
  #current = 0;
  #focusWanted = false;

  /**
   * @param {object} parts
   * @param {string} parts.label
   * @param {(item: Item) => Tile} parts.makeTile
   * @param {(first: number, end: number) => void} parts.onRange Told which positions are wanted.
   * @param {(listener: () => void) => void} parts.onScroll
   */
  constructor({ label, makeTile, onRange, onScroll }) {
    this.element = h("ul", { class: "grid", "aria-label": label, tabindex: -1 });
    this.#makeTile = makeTile;
    this.#onRange = onRange;
    onScroll(() => this.#draw());
    // Waiting a frame keeps the grid's own change of height from counting as an endless loop.
    new ResizeObserver(() => requestAnimationFrame(() => this.show())).observe(this.element);
    this.element.addEventListener("keydown", (event) => this.#onKey(event));
    this.element.addEventListener("focusin", () => {
      const tile = [...this.#tiles.values()].find(({ element }) => hasFocus(element));
      if (tile) this.#current = tile.position;
      this.#markCurrent();
    });
  }

  /** @param {Contents} [contents] */
  show(contents = this.#contents) {
    this.#contents = contents;
    this.element.style.setProperty("--shape", String(contents.shape));
    if (this.element.clientWidth > 0) this.#measure();
    this.#draw();
  }

  /** The style sheet decides the columns and gaps; captions lie in the gap between rows. */
  #measure() {
    const style = getComputedStyle(this.element);
    const columns = style.gridTemplateColumns.split(" ").length;
    const gap = parseFloat(style.columnGap) || 0;
    const across = (this.element.clientWidth + gap) / columns;
    const down =
      Math.round((across - gap) / this.#contents.shape) + (parseFloat(style.rowGap) || 0);
    this.#layout = { columns, width: across - gap, across, down };
    this.element.style.height = `${Math.ceil(this.#contents.count / columns) * down}px`;
  }

  /** @returns {[first: number, end: number]} */
  #range() {
    const { top, width } = this.element.getBoundingClientRect();
    const { columns, down } = this.#layout;
    /** @param {number} row */
    const start = (row) => Math.min(Math.max(row * columns, 0), this.#contents.count);
    if (width === 0) return [0, 0];
    return [
      start(Math.floor(-top / down) - SPARE_ROWS),
      // The first row is kept while it is below the screen, so that Tab can reach the grid.
      start(Math.max(Math.ceil((innerHeight - top) / down) + SPARE_ROWS, 1)),
    ];
  }

  #draw() {
    const [first, end] = this.#range();
    this.#current = Math.max(Math.min(this.#current, this.#contents.count - 1), 0);
    const focused = this.element.querySelector(":focus");
    const previous = this.#tiles;
    this.#tiles = new Map();
    for (let position = first; position < end; position++) {
      const item = this.#contents.itemAt(position);
      if (!item) continue;
      const key = `${item.preview} ${item.path}`;
      const tile = { ...(previous.get(key) ?? this.#makeTile(item)), position };
      previous.delete(key);
      this.#tiles.set(key, tile);
      this.#place(tile);
    }
    for (const { element } of previous.values()) {
      element.remove();
      // Stops the download of a picture that has scrolled by.
      element.querySelector("img")?.removeAttribute("src");
    }
    this.#order();
    this.#markCurrent();
    this.#keepFocus(focused);
    if (end > first) this.#onRange(first, end);
  }

  /** @param {Tile & { position: number }} tile */
  #place({ element, position, update }) {
    const { columns, width, across, down } = this.#layout;
    element.style.insetInlineStart = `${(position % columns) * across}px`;
    element.style.top = `${Math.floor(position / columns) * down}px`;
    element.style.width = `${width}px`;
    element.ariaPosInSet = String(position + 1);
    element.ariaSetSize = String(this.#contents.count);
    update?.(position);
  }

  /** Screen readers go by the order of the document. */
  #order() {
    let next = this.element.firstElementChild;
    for (const { element } of this.#tiles.values()) {
      if (element === next) next = next.nextElementSibling;
      else this.element.insertBefore(element, next);
    }
  }

  #currentTile() {
    return [...this.#tiles.values()].find(({ position }) => position === this.#current);
  }

  #markCurrent() {
    const stop = this.#currentTile() ?? this.#tiles.values().next().value;
    for (const tile of this.#tiles.values()) {
      for (const control of tile.element.querySelectorAll("button")) {
        control.tabIndex = tile === stop ? 0 : -1;
      }
    }
  }

  /**
   * Moving or removing a tile would leave the keyboard at the top of the page.
   * @param {Element | null} focused
   */
  #keepFocus(focused) {
    const wanted = this.#focusWanted && this.#currentTile()?.element.querySelector("button");
    if (wanted) {
      this.#focusWanted = false;
      wanted.focus({ preventScroll: true });
    } else if (focused instanceof HTMLElement && !(hasFocus(focused) && !focused.hidden)) {
      // The same control, or else its tile, or else the tile that has taken its place.
      const own = focused.hidden ? focused.closest("li")?.querySelector("button") : focused;
      if (own?.isConnected) own.focus({ preventScroll: true });
      else if (this.#tiles.size > 0) this.focus();
    }
  }

  /** Puts the keyboard on the tile that had it last. */
  focus() {
    this.element.focus({ preventScroll: true });
    this.#currentTile()?.element.querySelector("button")?.focus({ preventScroll: true });
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    const { columns, down } = this.#layout;
    const last = this.#contents.count - 1;
    const sideways = stepOf(event, this.element);
    const step = {
      ArrowLeft: sideways,
      ArrowRight: sideways,
      ArrowUp: -columns,
      ArrowDown: columns,
      Home: -last,
      End: last,
    }[event.key];
    if (step === undefined || isShortcut(event)) return;
    event.preventDefault();
    this.#current = Math.min(Math.max(this.#current + step, 0), last);
    this.#focusWanted = true;

    // The tile may not exist yet, so a stand-in is scrolled to.
    const standIn = this.element.appendChild(h("li"));
    standIn.style.top = `${Math.floor(this.#current / columns) * down}px`;
    standIn.style.height = `${down}px`;
    standIn.scrollIntoView({ block: "nearest", behavior: "instant" });
    standIn.remove();
    this.#draw();
  }
}
