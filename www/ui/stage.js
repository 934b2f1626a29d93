/** @file The selected example and its boxes, which the results follow as they move. */

/** @import { Rect } from "../patchfind.js" */
/** @import { App } from "./app.js" */
/** @import { State } from "./state.js" */

import { BoxEditor } from "./box-editor.js";
import { button, h, hasFocus } from "./dom.js";
import { place } from "./picture.js";
import { centred, moved } from "./region.js";
import { nameOf, withExamples, withoutExample, withRegion } from "./state.js";

export class Stage {
  #app;
  #editor;
  #others = h("span");
  #hint = h("p", { class: "hint pointer-hint" });
  #draw;
  #another;
  #remove;
  /** @type {State | undefined} The state from before the box began to move. */
  #before;
  /** @type {State | undefined} The one that the arrow keys last made. */
  #keyed;
  #picture = h("div", { class: "stage" });

  /** @param {App} app */
  constructor(app) {
    const { store, words } = (this.#app = app);
    this.#editor = new BoxEditor(this.#picture, words.say, {
      takes: (press) => this.#select(press),
      onMove: (region) => this.#move(region),
      onRest: (by) => this.#rest(by),
      onCancel: () => this.#cancel(),
      onRemove: () => this.#removeBox(),
    });
    /** @type {(key: "draw" | "add" | "remove", act: () => void, icon: "crop" | "close") => HTMLElement} */
    const tool = (key, act, icon) => button(words.say(`box.${key}`), act, { kind: "quiet", icon });
    this.#draw = tool("draw", () => this.#addBox(), "crop");
    this.#another = tool("add", () => this.#addBox(), "crop");
    this.#remove = tool("remove", () => this.#removeBox(), "close");
    this.buttons = [this.#draw, this.#remove, this.#another];
    const keys = h("p", { class: "hint key-hint", id: "box-keys" }, words.say("box.keys"));
    this.element = h("div", { class: "editor" }, this.#picture, this.#hint, keys);

    store.watch(["examples", "selected"], (state) => this.#render(state));
    store.subscribe(({ moving }) => {
      if (moving || !this.#before) return;
      // As when the visitor goes back while they hold the box.
      this.#editor.letGo();
      this.#before = undefined;
    });
  }

  get #example() {
    const { examples, selected } = this.#app.store.value;
    return examples[selected];
  }

  /** @param {State} state */
  #render({ examples, selected }) {
    const { say } = this.#app.words;
    const example = examples[selected];
    if (!example) return;
    const { source, region } = example;
    this.#editor.show(source, region, say("query.picture", { name: nameOf(source) }));
    this.#editor.box.before(this.#others);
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
    this.#hint.textContent = say(region ? "box.moveHint" : "box.drawHint");
  }

  /** @param {PointerEvent} press One on another example's box takes that up. */
  #select(press) {
    const { example } = /** @type {HTMLElement} */ (press.target).dataset;
    if (example) this.#app.store.update({ selected: Number(example) }, "replace");
    return true;
  }

  #addBox() {
    const [{ store }, example] = [this.#app, this.#example];
    if (!example) return;
    const { source, region: present } = example;
    const region = centred(source);
    if (present) {
      // In the corner furthest from the present box, so that both can be seen.
      const [x, y, width, height] = present;
      const dx = x + width / 2 > source.width / 2 ? -source.width : source.width;
      const dy = y + height / 2 > source.height / 2 ? -source.height : source.height;
      const added = { ...example, region: moved(region, dx, dy, source) };
      store.update({
        ...withExamples(store.value, [added]),
        selected: store.value.examples.length,
      });
    } else {
      store.update(withRegion(store.value, region));
    }
    this.#editor.box.focus();
  }

  #removeBox() {
    const [{ store }, example, { box }] = [this.#app, this.#example, this.#editor];
    const state = store.value;
    const hadFocus = hasFocus(box) || hasFocus(this.#remove);
    const shared = state.examples.some(
      (other) => other !== example && other.source === example?.source,
    );
    const left = shared ? withoutExample(state, state.selected) : withRegion(state, undefined);
    store.update({ ...left, moving: false });
    if (hadFocus) (box.hidden ? this.#draw : box).focus();
  }

  /** @param {Rect} region */
  #move(region) {
    const { store } = this.#app;
    this.#before ??= store.value;
    store.update({ ...withRegion(store.value, region), moving: true }, "skip");
  }

  /** @param {"pointer" | "keyboard"} by */
  #rest(by) {
    const { store, notices, words } = this.#app;
    const region = this.#example?.region;
    if (!this.#before || !region) return;
    // Back undoes a run of key presses at once.
    const goesOn = by === "keyboard" && this.#before === this.#keyed;
    store.update({ moving: false }, goesOn ? "replace" : "push");
    this.#keyed = by === "keyboard" ? store.value : undefined;
    const [x, y, width, height] = region;
    notices.announce(words.say("box.place", { x, y, width, height }));
  }

  #cancel() {
    const examples = this.#before?.examples;
    if (examples) this.#app.store.update({ examples, moving: false }, "skip");
  }
}
