/** @file Runs the search that the state asks for, and cancels those that it no longer does. */

/** @import { Item, Match, Results } from "../patchfind.js" */
/** @import { Core } from "./app.js" */
/** @import { Example, State } from "./state.js" */

import { notableDownload, noteDownload } from "./methods.js";
import { canPass } from "./notices.js";
import { exampleOf, isSameSearch, onlyRulesOut, requestOf } from "./state.js";
import { Store } from "./store.js";

/**
 * `example` is the one that `inQuery` speaks of.
 * @typedef {Match & { item: Item, example?: Example }} Result
 */

/**
 * @typedef {object} Outcome
 * @property {"idle" | "asking" | "searching" | "done" | "lengthening" | "failed"} status
 * @property {Result[]} results While a search is refined, the earlier ones until new ones arrive.
 * @property {State | undefined} answers What the results are for.
 * @property {boolean} complete Whether they cover the whole collection.
 * @property {boolean} hasMore Whether a longer list would hold further results.
 * @property {number | undefined} fraction How much of a slow search is done.
 * @property {number} bytes What it asks leave to download.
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
  results: [],
  answers: undefined,
  complete: false,
  hasMore: false,
  fraction: undefined,
  bytes: 0,
  error: undefined,
};

export class Searcher {
  outcome = new Store(NOTHING);
  #store;
  #notices;
  #words;
  #top = FIRST_RESULTS;
  #running = new AbortController();
  #overtaken = false;

  /** @param {Core} core */
  constructor({ store, notices, words }) {
    this.#store = store;
    this.#notices = notices;
    this.#words = words;
    store.watch([...QUERY_FIELDS, "moving"], ({ moving }) => {
      // If every movement cancelled the search before it, none would finish until the box rests.
      if (moving && this.outcome.value.status === "searching") this.#overtaken = true;
      else this.#run();
    });
  }

  /** Lengthens the list of results, if it can be. If that fails, the list stays. */
  more() {
    const { status, hasMore } = this.outcome.value;
    if (status !== "done" || !hasMore) return;
    this.#notices.attempt(this, (signal) => this.#lengthen(signal), "notice.noMore");
  }

  /** @param {AbortSignal} signal A new search aborts it. */
  async #lengthen(signal) {
    this.outcome.update({ status: "lengthening" });
    try {
      const longer = await this.#search(this.#store.value, 2 * this.#top, signal);
      this.#top *= 2;
      this.outcome.update(longer);
    } catch (error) {
      if (!signal.aborted) this.outcome.update({ status: "done" });
      throw error;
    }
  }

  /** Goes ahead with a large download. */
  consent() {
    noteDownload(this.#store.value);
    this.#run();
  }

  async #run() {
    this.#running.abort();
    this.#running = new AbortController();
    this.#overtaken = false;
    this.#top = FIRST_RESULTS;
    this.#notices.withdraw(this);
    this.#notices.hush(false);
    const { signal } = this.#running;
    const state = this.#store.value;
    if (state.examples.length === 0) return this.outcome.update(NOTHING);
    const bytes = notableDownload(state);
    if (bytes >= LARGE_BYTES) return this.outcome.update({ ...NOTHING, status: "asking", bytes });

    const { answers } = this.outcome.value;
    const isRefined = answers?.collection === state.collection && isSameSearch(state, answers);
    this.outcome.update({ ...(!isRefined && NOTHING), status: "searching", fraction: undefined });
    try {
      this.outcome.update(await this.#search(state, FIRST_RESULTS, signal));
      noteDownload(state);
    } catch (error) {
      if (signal.aborted) return;
      // Every box is too small as it begins to be drawn. If it stays so, the last search says it.
      if (state.moving) this.outcome.update({ status: "idle" });
      else this.#fail(error);
    }
    if (this.#overtaken) this.#run();
  }

  /** @param {unknown} error */
  #fail(error) {
    this.outcome.update({ ...NOTHING, status: "failed", error });
    if (!canPass(error)) return console.error(error);
    this.#notices.hush(true);
    this.#notices.report(
      this,
      { text: this.#words.causeOf(error), retry: () => this.#run() },
      error,
    );
  }

  /**
   * Rejects if the signal has aborted by the time that the answer comes.
   * @param {State} state
   * @param {number} top
   * @param {AbortSignal} signal
   * @returns {Promise<Outcome>}
   */
  async #search(state, top, signal) {
    const { asked, query, options } = requestOf(state);
    const ruledOut = state.examples.filter(onlyRulesOut);
    /** @param {Results} results */
    const listOf = ({ matches, items }) =>
      matches
        .map((match, at) => ({
          ...match,
          item: items[at],
          example: match.inQuery && asked[match.inQuery.example],
        }))
        .filter(({ item }) => !exampleOf(ruledOut, item));
    /** @type {(results: Results, fraction: number) => void} */
    const onProgress = (results, fraction) => {
      if (signal.aborted || top > FIRST_RESULTS) return;
      this.outcome.update({ results: listOf(results), answers: state, fraction, complete: false });
    };
    const results = await state.collection.index.search(query, {
      ...options,
      top,
      signal,
      onProgress,
    });
    signal.throwIfAborted();
    const hasMore = results.matches.length === top;
    return {
      ...NOTHING,
      status: "done",
      results: listOf(results),
      answers: state,
      complete: true,
      hasMore,
    };
  }
}
