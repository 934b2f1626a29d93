/** @file What the visitor is told when there is nothing to show, or something went wrong. */

import { button, h, iconButton } from "./dom.js";
import { reason } from "./wording.js";

/**
 * Stands in place of pictures, and says what to do next.
 * @param {string} title
 * @param {string} advice
 * @param {...HTMLElement} actions
 */
export function message(title, advice, ...actions) {
  return h("div", { class: "message" }, h("strong", {}, title), h("p", {}, advice), ...actions);
}

/**
 * @param {string} title
 * @param {unknown} error
 * @param {() => void} retry
 */
export function failure(title, error, retry) {
  const kind = /** @type {Partial<import("../patchfind.js").PatchfindError>} */ (error).kind;
  const element =
    kind === "query" || kind === "picture"
      ? message(title, `${reason(error)} Change the box or the picture to search again.`)
      : message(title, reason(error), button("Try again", retry));
  element.role = "alert";
  return element;
}

/** Passing news, laid over whatever is shown. */
export class Notices {
  #shown = h("div", { role: "alert" });
  #spoken = h("div", { class: "unseen", role: "status" });
  element = h("div", { class: "notices" }, this.#shown, this.#spoken);

  /**
   * Shows the text until it is dismissed or replaced.
   * @param {string} text
   * @param {"problem" | "wait"} [kind]
   */
  show(text, kind = "problem") {
    const dismiss = iconButton("Dismiss", () => this.clear(), "close");
    this.#shown.replaceChildren(h("div", { class: `notice ${kind}` }, h("p", {}, text), dismiss));
  }

  clear() {
    this.#shown.replaceChildren();
  }

  /**
   * Tells screen readers what others can see.
   * @param {string} text
   */
  announce(text) {
    this.#spoken.textContent = text;
  }
}
