/** @file One result, large, beside the query. */

/** @import { App } from "./app.js" */
/** @import { Result } from "./results.js" */

import { Comparison } from "./comparison.js";
import { button, checkbox, h, iconButton, isShortcut } from "./dom.js";
import { feedbackButtons } from "./feedback.js";
import { heatCanvas } from "./heat-map.js";
import { markOf, outlineOn } from "./outline.js";
import { boxedFrame, frame, publisherLink } from "./picture.js";
import { resultsOf, verdictOn } from "./results.js";
import { exampleOf, requestOf, searchingFor } from "./state.js";
import { nameOf, numeral } from "./wording.js";

/** A result that a link names is given up once this many have been ranked. */
const DEEPEST_LINK = 900;

export class Viewer {
  #app;
  /** @type {Result | undefined} */
  #result;
  #title;
  #facts = h("p", { class: "hint" });
  #query = h("div", { class: "wall" });
  #match = h("div", { class: "wall" });
  #verdict = h("figcaption");
  #actions = h("div", { class: "actions" });
  #feedback;
  #previous = iconButton("Previous result", () => this.#step(-1), "previous");
  #next = iconButton("Next result", () => this.#step(1), "next");
  #comparison = new Comparison();
  #heat = checkbox("Heat map", (shown) => this.element.classList.toggle("cold", !shown));

  /** @param {App} app */
  constructor(app) {
    const { store, searcher } = (this.#app = app);
    this.#title = app.heading("");
    this.#title.id = "viewer-title";
    this.#heat.input.checked = true;
    this.#heat.element.append(h("span", { class: "legend", title: "From least to most alike" }));
    this.#feedback = feedbackButtons(
      app,
      () => this.#result,
      (label, onClick, icon) => button(label, onClick, { icon }),
    );
    const close = iconButton("Close", () => this.#close(), "close");
    close.autofocus = true;
    const search = button("Search with this", () => this.#searchWithIt(), { icon: "search" });

    this.element = h(
      "dialog",
      { class: "viewer", "aria-labelledby": "viewer-title" },
      h(
        "div",
        { class: "viewer-top" },
        h("div", {}, this.#title, this.#facts),
        this.#previous,
        this.#next,
        close,
      ),
      h("figure", { class: "query" }, h("figcaption", {}, "Your search"), this.#query),
      h("figure", { class: "match" }, this.#verdict, this.#match),
      this.#actions,
    );
    this.#actions.append(search, ...this.#feedback, this.#comparison.controls, this.#heat.element);
    this.element.addEventListener("cancel", () => this.#close());
    this.element.addEventListener("keydown", (event) => {
      const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
      if (step && !isShortcut(event)) this.#step(step);
    });
    this.element.addEventListener("click", (event) => {
      const { left, top, right, bottom } = this.element.getBoundingClientRect();
      const outside = event.x < left || event.x > right || event.y < top || event.y > bottom;
      if (outside && event.target === this.element) this.#close();
    });
    store.watch(["opened"], () => this.#render());
    searcher.outcome.watch(["status"], () => this.#render());
  }

  /** The results, and where the opened one is among them. */
  #ranking() {
    const results = resultsOf(this.#app.searcher.outcome.value);
    return { results, at: results.findIndex(({ path }) => path === this.#app.store.value.opened) };
  }

  #render() {
    const { results, at } = this.#ranking();
    const result = results[at];
    // After the other views have heard of this change.
    queueMicrotask(() => this.#reachFurther());
    if (!result) {
      this.#result = undefined;
      return this.element.close();
    }
    this.#previous.ariaDisabled = String(at === 0);
    this.#next.ariaDisabled = String(at === results.length - 1);
    if (result.item !== this.#result?.item) this.#fill(result, at);
    if (!this.element.open) this.element.showModal();
  }

  /** Keeps a next result at hand, and looks for one that a link names from further down. */
  #reachFurther() {
    const { store, searcher } = this.#app;
    const { results, at } = this.#ranking();
    if (!store.value.opened || searcher.outcome.value.status !== "done") return;
    if (at >= 0) {
      if (at === results.length - 1) searcher.more();
    } else if (searcher.hasMore && results.length < DEEPEST_LINK) {
      searcher.more();
    } else {
      store.update({ opened: undefined }, "replace");
    }
  }

  /**
   * @param {Result} result
   * @param {number} at
   */
  #fill(result, at) {
    const state = this.#app.store.value;
    const { item, found } = (this.#result = result);
    const size = `${item.width}×${item.height}`;
    this.#title.textContent = nameOf(item);
    this.#facts.textContent = [`Result ${numeral(at + 1)}`, item.path, size, ...item.tags].join(
      " · ",
    );
    this.#verdict.textContent = verdictOn(result);
    this.#verdict.classList.toggle("found", Boolean(found));
    this.#actions.querySelector("a")?.remove();
    this.#actions.prepend(...publisherLink(item, "primary"));
    for (const control of this.#feedback) control.hidden = Boolean(exampleOf(state, item));

    const picture = frame(item, nameOf(item));
    picture.append(markOf(result, item));
    this.#match.replaceChildren(picture);
    this.#showQuery(result, picture);
    if (!this.element.open) this.#heat.element.hidden = true;
    this.#addHeat(picture, item.path);
  }

  /**
   * Shows the example that was found in the result, or else the one that is being edited.
   * @param {Result} result
   * @param {HTMLElement} picture
   */
  #showQuery({ item, outline, inQuery }, picture) {
    const { examples } = this.#app.searcher.outcome.value;
    const liked = [examples[inQuery?.example ?? this.#app.store.value.selected], ...examples];
    const example = liked.find((one) => one && !one.negative);
    if (!example) return;
    const { source, region } = example;
    const query = boxedFrame(source, region, nameOf(source));
    this.#query.replaceChildren(query);
    if (!inQuery || !outline) return this.#comparison.hide();
    const corners = inQuery.outline;
    query.append(outlineOn(source, corners));
    this.#comparison.show(picture, { source, corners }, { source: item, corners: outline });
  }

  /**
   * @param {HTMLElement} picture
   * @param {string} path
   */
  async #addHeat(picture, path) {
    const state = this.#app.store.value;
    const { query, options } = requestOf(state);
    // The picture and its box are worth showing without it.
    const map = await state.collection.index.heatMap(query, path, options).catch(() => null);
    if (!picture.isConnected) return;
    this.#heat.element.hidden = !map;
    if (map) picture.firstElementChild?.after(heatCanvas(map));
  }

  /** @param {number} by */
  #step(by) {
    const { results, at } = this.#ranking();
    const path = results[at + by]?.path;
    if (!path) return;
    this.#app.store.update({ opened: path }, "replace");
  }

  #searchWithIt() {
    if (this.#result) this.#app.store.update(searchingFor([{ source: this.#result.item }]));
  }

  #close() {
    this.#app.store.update({ opened: undefined });
  }
}
