/** @file "More like this" and "less like this", wherever a result is shown. */

/** @import { Item, Rect } from "../patchfind.js" */
/** @import { App } from "./app.js" */

import { DEFAULT_SEARCH, hasRegion } from "./methods.js";
import { withExamples } from "./state.js";

/**
 * @param {App} app
 * @param {() => { item: Item, box?: Rect } | undefined} result The part that matched is what is added.
 * @param {(label: string, onClick: () => void, icon: "more" | "less") => HTMLElement} makeButton
 */
export function feedbackButtons({ store }, result, makeButton) {
  /** @param {boolean} negative */
  const add = (negative) => {
    const { item, box } = result() ?? {};
    const { method, examples } = store.value;
    // A box would turn the default search for whole pictures into one for a detail.
    const region = method !== DEFAULT_SEARCH || hasRegion(examples) ? box : undefined;
    if (item) store.update(withExamples(store.value, [{ source: item, region, negative }]));
  };
  return [
    makeButton("More like this", () => add(false), "more"),
    makeButton("Less like this", () => add(true), "less"),
  ];
}
