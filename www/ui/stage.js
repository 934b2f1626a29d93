/** @file The selected example, on which a box is drawn, moved and resized. */

/** @import { Rect } from "../patchfind.js" */
/** @import { App } from "./app.js" */
/** @import { Source, State } from "./state.js" */

import { button, h, hasFocus, isShortcut } from "./dom.js";
import { frame, place } from "./picture.js";
import { centred, moved, resized } from "./region.js";
import { withExamples, withoutExample, withRegion } from "./state.js";
import { nameOf } from "./wording.js";

const GRIPS = ["n", "e", "s", "w", "nw", "ne", "se", "sw"];
/** A press that travels fewer pixels than this is a click, and draws nothing. */
const LEAST_DRAG = 6;
/** An arrow key moves a box by this share of the picture's long side. */
const KEY_STEP = 0.02;
/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

export class RegionEditor {
  #store;
  #notices;
  /** @type {Source | undefined} */
  #source;
  stage = h("div", { class: "stage" });
  #shade = h("span");
  #others = h("span");
  #box = h(
    "span",
    {
      class: "box editable",
      tabindex: 0,
      // Screen readers keep the arrow keys for themselves in any other role.
      role: "application",
      "aria-label": "Search box",
      "aria-describedby": "box-keys",
    },
    ...GRIPS.map((edges) => h("span", { class: "grip", "data-edges": edges })),
  );
  #hint = h("p", { class: "hint pointer-hint" });
  #draw = button("Draw a box", () => this.#addBox(), { kind: "quiet", icon: "box" });
  #another = button("Add a box", () => this.#addBox(), { kind: "quiet", icon: "box" });
  #remove = button("Remove box", () => this.#removeBox(), { kind: "quiet", icon: "close" });
  buttons = [this.#draw, this.#remove, this.#another];
  element = h(
    "div",
    { class: "editor" },
    this.stage,
    this.#hint,
    h(
      "p",
      { class: "hint key-hint", id: "box-keys" },
      "Arrows move the box, Shift + arrows resize.",
    ),
  );

  /** @param {App} app */
  constructor({ store, notices }) {
    this.#store = store;
    this.#notices = notices;
    this.stage.addEventListener("pointerdown", (event) => this.#onPress(event));
    this.#box.addEventListener("keydown", (event) => this.#onKey(event));
    this.#box.addEventListener("keyup", () => this.#rest("replace"));
    this.#box.addEventListener("blur", () => this.#rest("replace"));
    store.watch(["examples", "selected"], (state) => this.#render(state));
  }

  get #example() {
    return this.#store.value.examples[this.#store.value.selected];
  }

  /** @param {State} state */
  #render({ examples, selected }) {
    const example = examples[selected];
    if (!example) return;
    const { source, region } = example;
    if (source !== this.#source) {
      this.#source = source;
      const picture = frame(source, `Searching with ${nameOf(source)}`);
      picture.append(h("span", { class: "shade" }, this.#shade), this.#others, this.#box);
      this.stage.replaceChildren(picture);
    }
    place(this.#box, region, source);
    place(this.#shade, region, source);
    this.#others.replaceChildren(
      ...examples.flatMap((other, position) => {
        if (other.source !== source || other === example) return [];
        return place(
          h("span", { class: "box alike", "data-example": position }),
          other.region,
          source,
        );
      }),
    );
    this.#draw.hidden = Boolean(region);
    this.#remove.hidden = this.#another.hidden = !region;
    this.#hint.textContent = region
      ? "Move or resize the box. The results follow."
      : "Drag on the picture to search for a detail.";
  }

  #addBox() {
    const [state, example] = [this.#store.value, this.#example];
    if (!example) return;
    const { source, region: present } = example;
    const region = centred(source);
    if (present) {
      // In the corner furthest from the present box, so that both can be seen.
      const [x, y, width, height] = present;
      const dx = x + width / 2 > source.width / 2 ? -source.width : source.width;
      const dy = y + height / 2 > source.height / 2 ? -source.height : source.height;
      const added = { ...example, region: moved(region, dx, dy, source) };
      this.#store.update({ ...withExamples(state, [added]), selected: state.examples.length });
    } else {
      this.#store.update(withRegion(state, region));
    }
    this.#box.focus();
  }

  #removeBox() {
    const [state, example] = [this.#store.value, this.#example];
    const hadFocus = hasFocus(this.#box) || hasFocus(this.#remove);
    const shared = state.examples.some(
      (other) => other !== example && other.source === example?.source,
    );
    this.#store.update(
      shared ? withoutExample(state, state.selected) : withRegion(state, undefined),
    );
    if (hadFocus) (this.#box.hidden ? this.#draw : this.#box).focus();
  }

  /** @param {Rect} region */
  #move(region) {
    this.#store.update({ ...withRegion(this.#store.value, region), moving: true }, "skip");
  }

  /** @param {import("./store.js").Step} step */
  #rest(step) {
    const region = this.#example?.region;
    if (!this.#store.value.moving || !region) return;
    this.#store.update({ moving: false }, step);
    const [x, y, width, height] = region;
    this.#notices.announce(`Box of ${width} by ${height} pixels at ${x}, ${y}`);
  }

  /** @param {PointerEvent} press */
  #onPress(press) {
    const target = /** @type {HTMLElement} */ (press.target);
    const bounds = this.stage.firstElementChild?.getBoundingClientRect();
    if (!press.isPrimary || press.button !== 0 || !bounds) return;
    if (target.dataset.example) {
      this.#store.update({ selected: Number(target.dataset.example) }, "replace");
    }
    if (!this.#example) return;
    const { source, region } = this.#example;
    const scale = source.width / bounds.width;
    const held = target.closest(".box") ? region : undefined;
    /** @type {Rect} */
    const start = held ?? [(press.x - bounds.x) * scale, (press.y - bounds.y) * scale, 0, 0];
    const edges = held ? target.dataset.edges : "se";

    const drag = new AbortController();
    let dragged = false;
    /** @param {PointerEvent} event */
    const follow = (event) => {
      const [dx, dy] = [event.x - press.x, event.y - press.y];
      if (event.pointerId !== press.pointerId) return;
      dragged ||= held !== undefined || Math.hypot(dx, dy) >= LEAST_DRAG;
      if (!dragged) return;
      this.#move(
        edges
          ? resized(start, edges, dx * scale, dy * scale, source)
          : moved(start, dx * scale, dy * scale, source),
      );
    };
    const release = () => {
      drag.abort();
      this.#rest(held ? "replace" : "push");
    };
    this.stage.setPointerCapture(press.pointerId);
    this.stage.addEventListener("pointermove", follow, drag);
    this.stage.addEventListener("pointerup", release, drag);
    this.stage.addEventListener("pointercancel", release, drag);
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    const arrow = ARROWS[event.key];
    const { source, region } = this.#example ?? {};
    if (!source || !region || isShortcut(event)) return;
    if (arrow) {
      const step = Math.ceil(Math.max(source.width, source.height) * KEY_STEP);
      const [dx, dy] = [arrow[0] * step, arrow[1] * step];
      const vanishes = region[2] + dx <= 0 || region[3] + dy <= 0;
      if (!event.shiftKey) this.#move(moved(region, dx, dy, source));
      else if (!vanishes) this.#move(resized(region, "se", dx, dy, source));
    } else if (event.key === "Delete" || event.key === "Backspace") {
      this.#removeBox();
    } else {
      return;
    }
    event.preventDefault();
  }
}
