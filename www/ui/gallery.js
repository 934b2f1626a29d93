/** @file The whole collection, to start a search from. */

/** @import { Item } from "../patchfind.js" */
/** @import { App } from "./app.js" */

import { h } from "./dom.js";
import { creditLine } from "./fields.js";
import { filterBar, nothingPasses } from "./filters.js";
import { Grid } from "./grid.js";
import { isFiltered, searchingFor } from "./state.js";
import { tile } from "./tile.js";

/** Items fetched beyond each end of what the grid wants. */
const READ_AHEAD = 60;

/** @param {App} app */
export function gallery(app) {
  const { store, notices } = app;
  const { say } = app.words;
  const heading = app.heading(say("gallery.label"));
  const trouble = h("div");
  let listed = store.value;
  /** The only part of the list that is held, however long that is. */
  let held = { of: listed, offset: 0, items: /** @type {Item[]} */ ([]) };
  let loading = false;

  const grid = new Grid({
    label: say("gallery.label"),
    makeTile: (source) => tile(source, () => store.update(searchingFor(store.value, [{ source }]))),
    onScroll: app.scrolling.listen,
    onRange(first, end) {
      const covered = first >= held.offset && end <= held.offset + held.items.length;
      if (!covered && !loading) load(first, end);
    },
  });

  /** @type {(first: number, end: number) => Promise<void>} */
  const load = (first, end) =>
    notices.attempt(grid, async (signal) => {
      const { collection, filter } = listed;
      const { index, shape } = collection;
      const offset = Math.max(0, first - READ_AHEAD);
      loading = true;
      const listing = index.list({ offset, limit: end + READ_AHEAD - offset, filter });
      const [outcome] = await Promise.allSettled([listing]);
      if (signal.aborted) return;
      loading = false;
      if (outcome.status === "rejected") {
        if (held.of !== listed) show(0, shape, say("gallery.label"), { offset: 0, items: [] });
        throw outcome.reason;
      }
      const { total, items } = outcome.value;
      const title = isFiltered(filter)
        ? say("gallery.filtered", { shown: total, count: index.count })
        : say("gallery.count", { count: total });
      show(total, shape, title, { offset, items });
      if (total === 0) trouble.replaceChildren(nothingPasses(app));
    });

  /** @type {(count: number, shape: number, title: string, part: Omit<typeof held, "of">) => void} */
  function show(count, shape, title, { offset, items }) {
    held = { of: listed, offset, items };
    heading.textContent = title;
    trouble.replaceChildren();
    grid.show({ count, shape, itemAt: (at) => items[at - offset] });
  }

  // While a search is shown the gallery stays as it was, to come back to.
  store.subscribe(async (state) => {
    const same = state.collection === listed.collection && state.filter === listed.filter;
    if (same || state.examples.length > 0) return;
    listed = state;
    grid.element.ariaBusy = "true";
    await load(0, 0);
    if (listed !== state) return;
    grid.element.ariaBusy = "false";
    if (store.value.examples.length > 0) return;
    app.scrolling.reveal(element);
    notices.announce(heading.textContent ?? "");
  });
  load(0, 0);

  const hint = h("p", { class: "hint" }, say("gallery.hint"));
  const title = h("div", { class: "bar-title" }, heading, hint);
  const bar = h("div", { class: "bar" }, title, filterBar(app), creditLine(app));
  const element = h("div", { class: "gallery", tabindex: -1 }, bar, trouble, grid.element);
  return { element, grid };
}
