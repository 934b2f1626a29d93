/** @file The whole collection, to start a search from. */

/** @import { Item } from "../patchfind.js" */
/** @import { App } from "./app.js" */

import { h } from "./dom.js";
import { filterBar, nothingPasses } from "./filters.js";
import { Grid } from "./grid.js";
import { failure } from "./messages.js";
import { isFiltered, NO_FILTER, searchingFor } from "./state.js";
import { tile } from "./tile.js";
import { counted, numeral } from "./wording.js";

/** Items fetched beyond each end of what the grid wants. */
const READ_AHEAD = 60;

/** @param {App} app */
export function gallery(app) {
  const { store } = app;
  const heading = app.heading("Pictures");
  const trouble = h("div");
  let listed = store.value;
  /** The only part of the list that is held, however long that is. */
  let held = { offset: 0, items: /** @type {Item[]} */ ([]) };
  let loading = false;

  /**
   * The filter served to find the picture, so it does not narrow the search.
   * @param {Item} source
   */
  const start = (source) => store.update({ ...searchingFor([{ source }]), filter: NO_FILTER });

  const grid = new Grid({
    label: "Gallery",
    makeTile: (item) => tile(item, () => start(item)),
    onScroll: app.scrolling.listen,
    onRange(first, end) {
      const covered = first >= held.offset && end <= held.offset + held.items.length;
      if (!covered && !loading) load(first, end);
    },
  });

  /** @type {(first: number, end: number) => Promise<void>} */
  async function load(first, end) {
    const asked = listed;
    const { collection, filter } = asked;
    const offset = Math.max(0, first - READ_AHEAD);
    loading = true;
    try {
      const limit = end + READ_AHEAD - offset;
      const { total, items } = await collection.index.list({ offset, limit, filter });
      if (asked !== listed) return;
      held = { offset, items };
      loading = false;
      heading.textContent = isFiltered(filter)
        ? `${numeral(total)} of ${counted(collection.index.count, "picture")}`
        : counted(total, "picture");
      trouble.replaceChildren(total === 0 ? nothingPasses(app) : "");
      grid.show({ count: total, shape: collection.shape, itemAt: (at) => items[at - offset] });
    } catch (error) {
      if (asked !== listed) return;
      trouble.replaceChildren(failure("The gallery could not load", error, () => load(0, 0)));
      grid.show({ count: 0, shape: collection.shape, itemAt: () => undefined });
    }
  }

  // While a search is shown the gallery stays as it was, to come back to.
  store.subscribe(async (state) => {
    const same = state.collection === listed.collection && state.filter === listed.filter;
    if (same || state.examples.length > 0) return;
    listed = state;
    await load(0, 0);
    app.scrolling.reveal(element);
    app.notices.announce(heading.textContent ?? "");
  });
  load(0, 0);

  const hint = h("p", { class: "hint" }, "Pick any to find others like it.");
  const title = h("div", { class: "bar-title" }, heading, hint);
  const bar = h("div", { class: "bar" }, title, filterBar(app));
  const element = h("div", { class: "gallery" }, bar, trouble, grid.element);
  return { element, grid };
}
