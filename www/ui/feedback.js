/** @file "More like this" and "less like this", wherever a result is shown. */

/** @import { App } from "./app.js" */
/** @import { Result } from "./searcher.js" */

import { DEFAULT_SEARCH, hasRegion, isAdjustable } from "./methods.js";
import { exampleOf, withExamples } from "./state.js";

/** Above this score, the methods that can be adjusted take a picture for a copy. */
const COPY = 0.9;

export class Feedback {
  #app;
  /** @type {Result | undefined} */
  #result;

  /**
   * @param {App} app
   * @param {(label: string, onClick: () => void, icon: "more" | "less") => HTMLElement} makeButton
   */
  constructor(app, makeButton) {
    this.#app = app;
    this.buttons = [
      makeButton(app.words.say("results.more"), () => this.#vote(false), "more"),
      makeButton(app.words.say("results.less"), () => this.#vote(true), "less"),
    ];
  }

  /** @param {Result | undefined} result */
  show(result) {
    const { store, searcher } = this.#app;
    // What a vote means depends on the verdict, which a rough result lacks.
    this.#result = searcher.outcome.value.complete ? result : undefined;
    for (const button of this.buttons) {
      button.hidden = !result || Boolean(exampleOf(store.value.examples, result.item));
      button.ariaDisabled = String(!this.#result);
    }
  }

  /** @param {boolean} negative */
  #vote(negative) {
    const { store } = this.#app;
    const state = store.value;
    if (!this.#result || exampleOf(state.examples, this.#result.item)) return;
    const { item: source, box, found, score } = this.#result;
    // To be unlike the very thing that is sought would count against every match.
    const alone = negative && (found || (score > COPY && isAdjustable(state)));
    // A box would turn the default search for whole pictures into one for a detail.
    const isDetail = state.method !== DEFAULT_SEARCH || hasRegion(state.examples);
    const region = isDetail && !alone ? box : undefined;
    store.update(withExamples(state, [{ source, region, negative, alone }]));
  }
}
