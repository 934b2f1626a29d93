/** @file Runs the search that the state asks for, and cancels those that it no longer does. */

/** @import { Results } from "../patchfind.js" */
/** @import { Example, State } from "./state.js" */

import { notableDownload, noteDownload } from "./methods.js";
import { requestOf } from "./state.js";
import { Store } from "./store.js";

/**
 * @typedef {object} Outcome
 * @property {"idle" | "asking" | "searching" | "done" | "failed"} status
 * @property {Results | undefined} results Those of the previous search, until new ones arrive.
 * @property {Example[]} examples Those that the results are for.
 * @property {boolean} complete Whether the results cover the whole collection.
 * @property {number | undefined} fraction How much of a slow search is done.
 * @property {unknown} error
 */

/** The parts of the state that decide the results. */
export const QUERY_FIELDS = /** @type {const} */ ([
  "collection",
  "examples",
  "method",
  "texture",
  "turned",
  "filter",
]);

const FIRST_RESULTS = 60;
/** A download of this size waits for the visitor's consent. */
const LARGE_BYTES = 20e6;

/** @type {Outcome} */
const NOTHING = {
  status: "idle",
  results: undefined,
  examples: [],
  complete: false,
  fraction: undefined,
  error: undefined,
};

export class Searcher {
  outcome = new Store(NOTHING);
  #store;
  #top = FIRST_RESULTS;
  #running = new AbortController();
  #overtaken = false;

  /** @param {Store<State>} store */
  constructor(store) {
    this.#store = store;
    store.watch([...QUERY_FIELDS, "moving"], ({ moving }) => {
      this.#top = FIRST_RESULTS;
      // If every movement cancelled the search before it, none would finish until the box rests.
      if (moving && this.outcome.value.status === "searching") this.#overtaken = true;
      else this.run();
    });
  }

  /** Whether a longer list would hold further results. */
  get hasMore() {
    const { status, results } = this.outcome.value;
    return status === "done" && results?.matches.length === this.#top;
  }

  /** Lengthens the list of results, if it can be. */
  more() {
    if (!this.hasMore) return;
    this.#top *= 2;
    this.run();
  }

  /** Goes ahead with a large download. */
  consent() {
    noteDownload(this.#store.value);
    this.run();
  }

  async run() {
    this.#running.abort();
    this.#running = new AbortController();
    this.#overtaken = false;
    const { signal } = this.#running;
    const state = this.#store.value;
    if (state.examples.length === 0) return this.outcome.update(NOTHING);
    if (notableDownload(state) >= LARGE_BYTES) {
      return this.outcome.update({ ...NOTHING, status: "asking" });
    }

    this.outcome.update({ status: "searching", fraction: undefined });
    const outcome = await this.#search(state, signal);
    if (signal.aborted) return;
    this.outcome.update(outcome);
    if (this.#overtaken) this.run();
  }

  /**
   * @param {State} state
   * @param {AbortSignal} signal
   * @returns {Promise<Partial<Outcome>>}
   */
  async #search(state, signal) {
    const { query, options } = requestOf(state);
    const { examples } = state;
    const lengthening = this.#top > FIRST_RESULTS;
    try {
      const results = await state.collection.index.search(query, {
        ...options,
        top: this.#top,
        signal,
        onProgress: (results, fraction) => {
          if (signal.aborted || lengthening) return;
          this.outcome.update({ results, examples, fraction, complete: false });
        },
      });
      noteDownload(state);
      return { ...NOTHING, status: "done", results, examples, complete: true };
    } catch (error) {
      // Every box is too small as it begins to be drawn. If it stays so, the last search says it.
      return state.moving ? { status: "idle" } : { ...NOTHING, status: "failed", error };
    }
  }
}
