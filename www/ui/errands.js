/** @file Keeps what is slow to arrive, such as a large picture, from replacing a newer search. */

/** @import { State } from "./state.js" */
/** @import { Store } from "./store.js" */

export class Errands {
  #latest = new AbortController();

  /**
   * @param {Store<State>} store
   * @param {AbortSignal} signal Ends the last of them.
   */
  constructor(store, signal) {
    store.subscribe((state, previous, step) => {
      if (step !== "replace" && state.examples !== previous.examples) this.#latest.abort();
    });
    signal.addEventListener("abort", () => this.#latest.abort());
  }

  /** A signal that aborts when the visitor asks for anything else to be searched for. */
  begin() {
    this.#latest.abort();
    this.#latest = new AbortController();
    return this.#latest.signal;
  }
}
