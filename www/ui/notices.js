/**
 * @file The one place where the visitor learns that something has failed, and can try it again.
 * Errors as the engine words them go to the console, for the site's owner.
 */

/** @import { Key, Words } from "./words.js" */

import { kindOf } from "../engine/error.js";
import { button, h, iconButton } from "./dom.js";

/** @typedef {{ text: string, retry?: () => void, isDismissed?: boolean }} Failure */

/** In place of a part of the page, for what the visitor has just asked for. */
const ASKED = Symbol();

/**
 * Whether trying again may help.
 * @param {unknown} error
 */
export function canPass(error) {
  return ["network", "index", "browser"].includes(kindOf(error) ?? "");
}

export class Notices {
  #words;
  /** @type {Map<unknown, Failure>} By the part that has failed. */
  #failures = new Map();
  /** @type {Map<unknown, AbortController>} The latest attempt of each part. */
  #attempts = new Map();
  #isHushed = false;
  #shown = h("div", { role: "alert" });
  #waiting = h("p", { class: "waiting", hidden: true });
  #spoken = h("div", { class: "unseen", role: "status" });
  #element = h("div", { class: "notices" }, this.#shown, this.#waiting, this.#spoken);

  /**
   * @param {Words} words
   * @param {AbortSignal} signal
   */
  constructor(words, signal) {
    this.#words = words;
    addEventListener("online", () => this.retry(), { signal });
  }

  /**
   * Stays at the top of the root, or of its open dialog, and makes room for itself there.
   * @param {HTMLElement} root
   */
  showIn(root) {
    const follow = () => {
      const home = root.querySelector("dialog[open]") ?? root;
      if (this.#element.parentNode !== home) home.prepend(this.#element);
    };
    follow();
    new MutationObserver(follow).observe(root, { subtree: true, attributeFilter: ["open"] });
    const measure = () => root.style.setProperty("--notices", `${this.#element.offsetHeight}px`);
    new ResizeObserver(() => requestAnimationFrame(measure)).observe(this.#element);
  }

  /**
   * Says that what the visitor asked for cannot be done, until they ask for something else.
   * @param {string} text
   * @param {unknown} [error]
   * @param {() => void} [retry]
   */
  problem(text, error, retry) {
    this.report(ASKED, { text, retry }, error);
  }

  clearProblem() {
    this.withdraw(ASKED);
  }

  /**
   * Loads a part of the page, and offers to try again if that fails.
   * @param {unknown} part Stands for it. A later attempt aborts this one.
   * @param {(signal: AbortSignal) => Promise<void>} load
   * @param {Key} [key]
   */
  async attempt(part, load, key = "notice.missing") {
    const attempt = new AbortController();
    const { signal } = attempt;
    this.#attempts.get(part)?.abort();
    this.#attempts.set(part, attempt);
    try {
      await load(signal);
      if (!signal.aborted) this.withdraw(part);
    } catch (error) {
      if (signal.aborted) return;
      const text = this.#words.say(key, { cause: this.#words.causeOf(error) });
      this.report(part, { text, retry: () => this.attempt(part, load, key) }, error);
    }
  }

  /**
   * @param {unknown} part
   * @param {Failure} failure
   * @param {unknown} [error]
   */
  report(part, failure, error) {
    if (error) console.error(error);
    this.#failures.set(part, failure);
    this.#render();
  }

  /** @param {unknown} part */
  hasFailed(part) {
    return this.#failures.has(part);
  }

  /**
   * A part has loaded, or is no longer wanted.
   * @param {unknown} part
   */
  withdraw(part) {
    this.#attempts.get(part)?.abort();
    this.#attempts.delete(part);
    if (this.#failures.delete(part)) this.#render();
  }

  /**
   * While a failed search stands in place of the results, its button serves for all else too.
   * @param {boolean} isHushed
   */
  hush(isHushed) {
    this.#isHushed = isHushed;
    this.#render();
  }

  /** Tries again all that has failed. */
  retry() {
    const failed = [...this.#failures].filter(([, { retry }]) => retry);
    for (const [part] of failed) this.#failures.delete(part);
    this.#render();
    for (const [, { retry }] of failed) retry?.();
  }

  /**
   * Shows the text for as long as the work takes, or is wanted.
   * @template T
   * @param {string} text
   * @param {Promise<T>} work
   * @param {AbortSignal} [signal]
   */
  during(text, work, signal) {
    const shown = new Text(text);
    const end = () => {
      if (shown.parentNode) this.#waiting.hidden = true;
    };
    this.#waiting.replaceChildren(shown);
    this.#waiting.hidden = false;
    signal?.addEventListener("abort", end);
    return work.finally(end);
  }

  /**
   * Tells screen readers what others can see.
   * @param {string} text
   */
  announce(text) {
    this.#spoken.textContent = text;
  }

  #render() {
    const others = this.#isHushed ? [] : this.#failures.values();
    const failures = [this.#failures.get(ASKED), ...others];
    const failure = failures.find((it) => it && !it.isDismissed);
    if (!failure) return this.#shown.replaceChildren();
    if (failure.text === this.#shown.querySelector("p")?.textContent) return;

    const { say } = this.#words;
    const dismiss = () => {
      for (const failure of this.#failures.values()) failure.isDismissed = true;
      // Or it would be done after all, unasked, when the browser is next online.
      this.#failures.delete(ASKED);
      this.#render();
    };
    this.#shown.replaceChildren(
      h(
        "div",
        { class: "notice" },
        h("p", {}, failure.text),
        failure.retry ? button(say("notice.retry"), () => this.retry()) : "",
        iconButton(say("notice.dismiss"), dismiss, "close"),
      ),
    );
  }
}
