/** @file A value that views watch. */

/**
 * How a change meets the browser's history. It is a new entry, or takes the place of the current
 * one, or is part of a movement that has yet to end, or comes from there.
 * @typedef {"push" | "replace" | "skip" | "restore"} Step
 */

/** @template {object} T */
export class Store {
  /** @type {((value: T, previous: T, step: Step) => void)[]} */
  #listeners = [];
  /** @type {[T, T, Step][]} */
  #untold = [];

  /** @param {T} value */
  constructor(value) {
    this.value = value;
  }

  /**
   * A change that a listener makes is told once all have heard of the one before.
   * @param {Partial<T>} changes
   * @param {Step} [step]
   */
  update(changes, step = "push") {
    const previous = this.value;
    this.value = { ...previous, ...changes };
    if (this.#untold.push([this.value, previous, step]) > 1) return;
    try {
      for (const change of this.#untold) for (const tell of this.#listeners) tell(...change);
    } finally {
      this.#untold = [];
    }
  }

  /** @param {(value: T, previous: T, step: Step) => void} listener */
  subscribe(listener) {
    this.#listeners.push(listener);
  }

  /**
   * Calls `render` now, and whenever one of the fields changes.
   * @param {(keyof T)[]} fields
   * @param {(value: T) => void} render
   */
  watch(fields, render) {
    this.subscribe((value, previous) => {
      if (fields.some((field) => value[field] !== previous[field])) render(value);
    });
    render(this.value);
  }
}
