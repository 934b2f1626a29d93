/** @file One result, large, beside the query. */

/** @import { Item } from "../patchfind.js" */
/** @import { App } from "./app.js" */
/** @import { Result } from "./searcher.js" */
/** @import { State } from "./state.js" */

import { Comparison } from "./comparison.js";
import { largeDialog } from "./dialog.js";
import { button, h, iconButton, isShortcut, stepOf } from "./dom.js";
import { Feedback } from "./feedback.js";
import { fieldList } from "./fields.js";
import { HeatMap } from "./heat-map.js";
import { Loupe } from "./loupe.js";
import { markOf, outlineOn } from "./outline.js";
import { boxedFrame, publisherLink } from "./picture.js";
import { exampleOf, nameOf, searchingFor } from "./state.js";
import { viewStrip } from "./views.js";

/** A result that a link names is given up once this many have been ranked. */
const DEEPEST_LINK = 900;

export class Viewer {
  #app;
  /** @type {{ result: Result, rank: number, answers: State } | undefined} */
  #opened;
  /** @type {Item | undefined} The result, or another picture of its item. */
  #shown;
  #title;
  #facts = h("p", { class: "hint", dir: "auto" });
  #query = h("div", { class: "walls" });
  #verdict = h("figcaption");
  #link = h("span", { class: "link" });
  #loupe;
  #views;
  #fields;
  #feedback;
  #comparison;
  #heat;
  #previous;
  #next;

  /** @param {App} app */
  constructor(app) {
    const { store, searcher, words } = (this.#app = app);
    const { say } = words;
    const dialog = largeDialog(app, "viewer", () => store.update({ opened: undefined }));
    this.element = dialog.element;
    this.#title = dialog.title;
    this.#previous = iconButton(say("viewer.previous"), () => this.#step(-1), "previous");
    this.#next = iconButton(say("viewer.next"), () => this.#step(1), "next");
    dialog.title.after(this.#facts);
    dialog.close.before(this.#previous, this.#next);

    const label = new Text();
    const search = button("", () => this.#searchWithIt(), { icon: "search" });
    search.append(label);
    this.#loupe = new Loupe(say, (region) => {
      label.data = say(region ? "box.search" : "viewer.search");
      search.classList.toggle("primary", Boolean(region));
    });
    this.#views = viewStrip(app, (item) => this.#show(item));
    this.#fields = fieldList(app);
    this.#feedback = new Feedback(app, (text, onClick, icon) => button(text, onClick, { icon }));
    this.#comparison = new Comparison(say);
    this.#heat = new HeatMap(app);
    const overlays = h("div", { class: "overlays" }, this.#comparison.controls, this.#heat.control);
    dialog.body.append(
      h("figure", { class: "query" }, h("figcaption", {}, say("query.heading")), this.#query),
      h(
        "figure",
        { class: "match" },
        this.#verdict,
        this.#loupe.controls,
        this.#loupe.element,
        this.#views.element,
        this.#fields.element,
      ),
      h("div", { class: "actions" }, this.#link, search, ...this.#feedback.buttons, overlays),
    );

    this.element.addEventListener("keydown", (event) => {
      const isTaken = event.defaultPrevented || isShortcut(event);
      if (!isTaken) this.#step(stepOf(event, this.element));
    });
    store.watch(["opened"], () => this.#render());
    searcher.outcome.watch(["results"], () => this.#render());
  }

  /** The results, and where the opened one is among them. */
  #ranking() {
    const { results } = this.#app.searcher.outcome.value;
    return { results, at: results.findIndex(({ path }) => path === this.#app.store.value.opened) };
  }

  #render() {
    const { results, at } = this.#ranking();
    const [result, { answers }] = [results[at], this.#app.searcher.outcome.value];
    // Once the searcher has heard of this change too.
    queueMicrotask(() => this.#reachFurther());
    // A rough result may be missing from the final ones, but the visitor is looking at it.
    if (answers && !result && this.#isShowingOpened()) return;
    if (!result || !answers) return this.#close();
    this.#previous.ariaDisabled = String(at === 0);
    this.#next.ariaDisabled = String(at === results.length - 1);
    if (!this.element.open) this.element.showModal();

    const isNew = this.#opened?.result.path !== result.path;
    this.#opened = { result, rank: at + 1, answers };
    if (isNew) this.#views.show(result.item);
    this.#show(isNew ? result.item : (this.#shown ?? result.item));
  }

  #isShowingOpened() {
    return this.#opened !== undefined && this.#opened.result.path === this.#app.store.value.opened;
  }

  #close() {
    this.#opened = this.#shown = undefined;
    this.#views.show(undefined);
    this.#fields.show(undefined);
    this.#heat.hide();
    this.element.close();
  }

  /** Keeps a next result at hand, and looks for one that a link names from further down. */
  #reachFurther() {
    const { store, searcher } = this.#app;
    const { results, at } = this.#ranking();
    const { status, hasMore } = searcher.outcome.value;
    if (!store.value.opened || status !== "done") return;
    if (this.#isShowingOpened()) {
      if (at === results.length - 1) searcher.more();
    } else if (hasMore && results.length < DEEPEST_LINK) {
      searcher.more();
    } else {
      store.update({ opened: undefined }, "replace");
    }
  }

  /** @param {Item} item */
  #show(item) {
    if (!this.#opened) return;
    const { result, rank, answers } = this.#opened;
    const { say } = this.#app.words;
    const isResult = item.path === result.path;
    const size = `${item.width}×${item.height}`;
    // Final results in place of rough ones must not undo the visitor's zoom.
    if (item.path !== this.#shown?.path) {
      this.#loupe.show(item);
      this.#fields.show(item);
    }
    this.#shown = item;
    this.#title.textContent = this.#title.title = nameOf(item);
    const facts = [say("viewer.rank", { rank }), item.path, size, ...item.tags];
    this.#facts.textContent = this.#facts.title = facts.join(" · ");
    const verdict = result.found ? "results.found" : "results.similar";
    this.#verdict.textContent = say(isResult ? verdict : "viewer.otherView");
    this.#verdict.classList.toggle("found", isResult && Boolean(result.found));
    this.#link.replaceChildren(...publisherLink(say, item, "primary"));
    this.#feedback.show(isResult ? result : undefined);

    const { layer } = this.#loupe;
    layer.replaceChildren(isResult ? markOf(result, item) : "");
    this.#showQuery(result, answers);
    const { example, inQuery, outline } = result;
    if (isResult && example && inQuery && outline) {
      const query = { source: example.source, corners: inQuery.outline };
      this.#comparison.show(layer, query, { source: item, corners: outline });
    } else {
      this.#comparison.hide();
    }
    this.#heat.show(layer, item.path, answers);
  }

  /**
   * Shows the example that a result matches, or all of them where that is not known.
   * @param {Result} result
   * @param {State} state
   */
  #showQuery({ item, example, inQuery }, { examples }) {
    const liked = examples.filter(({ negative }) => !negative);
    const matched = example ?? exampleOf(liked, item);
    const walls = (matched ? [matched] : liked).map(({ source, region }) => {
      const picture = boxedFrame(source, region, nameOf(source));
      if (inQuery) picture.append(outlineOn(source, inQuery.outline));
      return h("div", { class: "wall" }, picture);
    });
    this.#query.replaceChildren(...walls);
  }

  /** @param {number} by */
  #step(by) {
    const { results, at } = this.#ranking();
    const path = by !== 0 && results[at + by]?.path;
    if (path) this.#app.store.update({ opened: path }, "replace");
  }

  #searchWithIt() {
    const { store } = this.#app;
    const [source, { region }] = [this.#shown, this.#loupe];
    if (source) store.update(searchingFor(store.value, [{ source, region }]));
  }
}
