/** @file Indexes a folder of the visitor's in the browser, with progress and a way to cancel. */

/** @import { Collection } from "./collection.js" */
/** @import { Notices } from "./messages.js" */
/** @import { State } from "./state.js" */
/** @import { Store } from "./store.js" */

import { create } from "../patchfind.js";
import { collectionOf } from "./collection.js";
import { button, h } from "./dom.js";
import { atStart } from "./state.js";
import { counted, numeral, reason } from "./wording.js";

/** @typedef {{ path: string, picture: File }} Listed */

export class OwnFolder {
  /** @type {Collection | undefined} */
  collection;
  #store;
  #notices;
  #running = new AbortController();
  #title = h("strong", { id: "indexing-title" });
  #bar = h("progress", { "aria-labelledby": "indexing-title" });
  #count = h("p");
  dialog = h(
    "dialog",
    { class: "indexing message", "aria-labelledby": "indexing-title" },
    this.#title,
    this.#bar,
    this.#count,
    h("p", {}, "Your pictures stay on this device. Nothing is uploaded."),
    button("Cancel", () => this.#cancel()),
  );

  /**
   * @param {Store<State>} store
   * @param {Notices} notices
   * @param {AbortSignal} signal Frees the index.
   */
  constructor(store, notices, signal) {
    this.#store = store;
    this.#notices = notices;
    this.dialog.addEventListener("cancel", () => this.#cancel());
    signal.addEventListener("abort", () => {
      this.#cancel();
      this.collection?.index.close();
    });
  }

  /** @param {File[]} files What a folder chooser gave. */
  takeChosen(files) {
    const listed = files.map((picture) => {
      return { path: picture.webkitRelativePath.replace(/^[^/]*\//, ""), picture };
    });
    this.#index(files[0]?.webkitRelativePath.split("/")[0] ?? "Your folder", async () => listed);
  }

  /** @param {FileSystemEntry[]} entries At least one is a folder. */
  takeDropped(entries) {
    const lone = entries.length === 1 ? entries[0] : undefined;
    this.#index(lone?.name ?? "Your folders", async (signal) => {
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
   * @param {string} name
   * @param {(signal: AbortSignal) => Promise<Listed[]>} list
   */
  async #index(name, list) {
    this.#cancel();
    this.#running = new AbortController();
    const { signal } = this.#running;
    this.#notices.clear();
    this.#title.textContent = `Reading “${name}”`;
    this.#count.textContent = "Looking for pictures…";
    this.#bar.removeAttribute("value");
    this.dialog.showModal();
    try {
      const index = await create(await list(signal), {
        asFolder: true,
        signal,
        onProgress: (done, total) => {
          this.#bar.value = done / Math.max(total, 1);
          this.#count.textContent = `${numeral(done)} of ${counted(total, "file")}`;
        },
      });
      const collection = await collectionOf(index, name);
      if (signal.aborted) return index.close();
      const previous = this.collection;
      this.collection = collection;
      this.dialog.close();
      this.#store.update(atStart(collection));
      previous?.index.close();
    } catch (error) {
      if (signal.aborted) return;
      this.dialog.close();
      this.#notices.show(`“${name}” cannot be searched. ${reason(error)} Try another folder.`);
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
