/** @file Indexes a folder of the visitor's in the browser, with progress and a way to cancel. */

/** @import { Core } from "./app.js" */
/** @import { Collection } from "./collection.js" */

import { create } from "../patchfind.js";
import { collectionOf } from "./collection.js";
import { button, h } from "./dom.js";
import { passedOverLine } from "./folder-bar.js";
import { canPass } from "./notices.js";
import { atStart } from "./state.js";

/** @typedef {{ path: string, picture: File }} Listed */

export class OwnFolder {
  /** @type {Collection | undefined} */
  collection;
  #core;
  #running = new AbortController();
  #title = h("strong", { id: "indexing-title" });
  #bar = h("progress", { "aria-labelledby": "indexing-title" });
  #count = h("p");

  /** @param {Core} core */
  constructor(core) {
    const { words, settings, store } = (this.#core = core);
    this.dialog = h(
      "dialog",
      { class: "indexing message", "aria-labelledby": "indexing-title" },
      this.#title,
      this.#bar,
      this.#count,
      h("p", {}, words.say("folder.promise")),
      button(words.say("folder.cancel"), () => this.#cancel()),
    );
    this.dialog.addEventListener("cancel", () => this.#cancel());
    store.subscribe((_state, _previous, step) => step === "restore" && this.#cancel());
    settings.signal.addEventListener("abort", () => {
      this.#cancel();
      this.collection?.index.close();
    });
  }

  /** @param {File[]} files What a folder chooser gave. */
  takeChosen(files) {
    const listed = files.map((picture) => {
      return { path: picture.webkitRelativePath.replace(/^[^/]*\//, ""), picture };
    });
    this.#index(files[0]?.webkitRelativePath.split("/")[0], async () => listed);
  }

  /** @param {FileSystemEntry[]} entries At least one is a folder. */
  takeDropped(entries) {
    const lone = entries.length === 1 ? entries[0] : undefined;
    this.#index(lone?.name, async (signal) => {
      const listed = [];
      for await (const entry of filesUnder(entries)) {
        signal.throwIfAborted();
        const picture = await new Promise((resolve, reject) => entry.file(resolve, reject));
        listed.push({ path: entry.fullPath.slice((lone?.fullPath.length ?? 0) + 1), picture });
      }
      return listed;
    });
  }

  #cancel() {
    this.#running.abort();
    this.dialog.close();
  }

  /**
   * @param {string | undefined} folder
   * @param {(signal: AbortSignal) => Promise<Listed[]>} list
   */
  async #index(folder, list) {
    const { store, notices, errands, words } = this.#core;
    const name = folder ?? words.say("folder.unnamed");
    errands.begin();
    this.#cancel();
    this.#running = new AbortController();
    const { signal } = this.#running;
    notices.clearProblem();
    this.#title.textContent = words.say("folder.reading", { name });
    this.#count.textContent = words.say("folder.looking");
    this.#bar.removeAttribute("value");
    this.dialog.showModal();
    try {
      const index = await create(await list(signal), {
        asFolder: true,
        signal,
        onProgress: (done, total) => {
          this.#bar.value = done / Math.max(total, 1);
          this.#count.textContent = words.say("folder.progress", { done, count: total });
        },
      });
      const collection = await collectionOf(index, name);
      if (signal.aborted) return index.close();
      const previous = this.collection;
      this.collection = collection;
      this.dialog.close();
      store.update(atStart(collection));
      previous?.index.close();
    } catch (error) {
      if (signal.aborted) return;
      this.dialog.close();
      const { passedOver = [] } = Object(error);
      const others = passedOver.length > 0 ? ` ${passedOverLine(words, passedOver)}` : "";
      const cause = words.causeOf(error) + others;
      if (canPass(error)) notices.problem(cause, error, () => this.#index(folder, list));
      else notices.problem(words.say("folder.refused", { name, cause }), error);
    }
  }
}

/**
 * @param {FileSystemEntry[]} entries
 * @returns {AsyncGenerator<FileSystemFileEntry>}
 */
async function* filesUnder(entries) {
  for (const entry of entries) {
    if (entry.isFile) {
      yield /** @type {FileSystemFileEntry} */ (entry);
      continue;
    }
    const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
    // A reader hands a folder over in batches, and ends with an empty one.
    for (;;) {
      const batch = await new Promise((resolve, reject) => reader.readEntries(resolve, reject));
      if (batch.length === 0) break;
      yield* filesUnder(batch);
    }
  }
}
