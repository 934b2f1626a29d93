/** @file The `<patch-find>` element: its attributes, and its life in a page. */

import { open } from "./patchfind.js";
import { collectionOf } from "./ui/collection.js";
import { button, h } from "./ui/dom.js";
import { urgentMessage } from "./ui/message.js";
import { Words } from "./ui/words.js";

const STYLES = ["base", "controls", "notices", "start", "search", "editor", "grid", "dialogs"];

/** For when the words themselves cannot be had. */
const LAST_RESORT = new Words("en", {
  "page.failed": "The search could not start",
  "page.reload": "Reload the page",
  "notice.retry": "Try again",
  "error.browser": "Part of the search is missing. Check your connection.",
});

export class PatchFind extends HTMLElement {
  #shadow = this.attachShadow({ mode: "open" });
  #life = new AbortController();
  /** @type {Map<string, Promise<unknown>>} The style sheets that have arrived, or are on their way. */
  #sheets = new Map();
  /** A browser does not repeat an import that has failed, so then only a reload helps. */
  #lacksScripts = false;

  connectedCallback() {
    this.#start();
  }

  disconnectedCallback() {
    this.#life.abort();
  }

  async #start() {
    this.#life.abort();
    this.#life = new AbortController();
    const { signal } = this.#life;
    const root = h("div", { class: "root", lang: "en", tabindex: -1, hidden: true });
    this.#shadow.querySelector(".root")?.remove();
    this.#shadow.append(root);

    // The views load while the worker starts.
    const styled = Promise.all(STYLES.map((name) => this.#addSheet(name)));
    const worded = Words.load(
      this.closest("[lang]")?.getAttribute("lang") ?? "",
      this.getAttribute("words"),
    );
    const views = import("./ui/app.js");
    views.catch(() => (this.#lacksScripts = true));
    const all = Promise.all([
      openSite(this.getAttribute("src") ?? undefined, signal),
      views,
      worded,
      styled,
    ]);
    // A failure is shown below, once it can be worded.
    all.catch(() => {});

    const [words] = await Promise.all([worded.catch(() => LAST_RESORT), styled.catch(() => {})]);
    root.hidden = false;
    try {
      await worded;
      Object.assign(root, { lang: words.language, dir: words.say("direction") });
      root.append(h("p", { class: "message loading", role: "status" }, words.say("page.opening")));
      const [site, { startApp }] = await all;
      signal.throwIfAborted();
      await startApp(root, site, words, this.#settings(signal));
    } catch (error) {
      if (!signal.aborted) this.#fail(root, words, error);
    }
  }

  /** @param {AbortSignal} signal */
  #settings(signal) {
    return {
      page: this.hasAttribute("page"),
      history: this.hasAttribute("history"),
      offline: this.hasAttribute("offline"),
      examples: this.getAttribute("examples")?.match(/\S+/g) ?? [],
      headingLevel: Number(this.getAttribute("heading-level")) || 2,
      signal,
    };
  }

  /**
   * @param {HTMLElement} root
   * @param {Words} words
   * @param {unknown} error
   */
  #fail(root, words, error) {
    console.error(error);
    const retry = () => (this.#lacksScripts ? location.reload() : this.#start());
    const label = words.say(this.#lacksScripts ? "page.reload" : "notice.retry");
    root.replaceChildren(
      urgentMessage(words.say("page.failed"), words.causeOf(error), button(label, retry)),
    );
    addEventListener("online", () => this.#lacksScripts || retry(), { signal: this.#life.signal });
  }

  /** @param {string} name */
  #addSheet(name) {
    const href = import.meta.resolve(`./ui/styles/${name}.css`);
    const added =
      this.#sheets.get(name) ??
      new Promise((resolve, reject) => {
        // In their order, which one that comes late must keep.
        const sheet = h("link", { rel: "stylesheet", href, "data-name": name });
        const later = STYLES.slice(STYLES.indexOf(name) + 1).map((it) => `[data-name=${it}]`);
        this.#shadow.querySelector([...later, ".root"].join())?.before(sheet);
        sheet.onload = resolve;
        sheet.onerror = () => {
          sheet.remove();
          this.#sheets.delete(name);
          reject(new Error(`cannot load ${href}`));
        };
      });
    this.#sheets.set(name, added);
    return added;
  }
}

/**
 * @param {string | undefined} url
 * @param {AbortSignal} signal Closes the index.
 */
async function openSite(url, signal) {
  const index = await open({ url });
  if (signal.aborted) index.close();
  signal.addEventListener("abort", () => index.close());
  return collectionOf(index);
}

// Two collections on one page each bring a copy of this module.
if (!customElements.get("patch-find")) customElements.define("patch-find", PatchFind);
