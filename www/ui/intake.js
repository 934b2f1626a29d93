/** @file Turns the visitor's own files into examples. */

/** @import { Notices } from "./messages.js" */
/** @import { Example, OwnPicture, State } from "./state.js" */
/** @import { Store } from "./store.js" */

import { button, h } from "./dom.js";
import { searchingFor, withExamples } from "./state.js";
import { reason } from "./wording.js";

/** More files than this are a collection rather than a query, and would take long to read. */
const MOST_FILES = 16;

/** Some systems do not count the rarer formats among `image/*`. */
const RARE_EXTENSIONS =
  ".avif,.heic,.heif,.hif,.tif,.tiff,.jp2,.jpx,.jpf,.jph,.j2k,.j2c,.jpc,.jhc,.jxl," +
  ".pbm,.pgm,.ppm,.pnm,.pam,.pfm,.jpe,.jfif,.apng,.dib";
export const PICTURE_FILES = { accept: `image/*,${RARE_EXTENSIONS}`, multiple: true };

/**
 * A button that opens the system's file chooser.
 * @param {string} label
 * @param {import("./dom.js").Attributes} attributes Those of the `<input>`.
 * @param {(files: File[]) => void} onChoice
 * @param {Parameters<typeof button>[2]} look
 */
export function fileButton(label, attributes, onChoice, look) {
  const input = h("input", { type: "file", hidden: true, ...attributes });
  input.addEventListener("change", () => {
    onChoice([...(input.files ?? [])]);
    // Or choosing the same file again would be no change.
    input.value = "";
  });
  const visible = button(label, () => input.click(), look);
  return h("span", { class: "file-button" }, visible, input);
}

export class Intake {
  #store;
  #notices;
  #signal;
  #latest = 0;

  /**
   * @param {Store<State>} store
   * @param {Notices} notices
   * @param {AbortSignal} signal Frees the previews.
   */
  constructor(store, notices, signal) {
    this.#store = store;
    this.#notices = notices;
    this.#signal = signal;
  }

  /** @param {File[]} files */
  search(files) {
    if (files.length > 0) this.#take(this.#readAll(files), anew);
  }

  /** @param {File[]} files */
  add(files) {
    if (files.length > 0) this.#take(this.#readAll(files), withExamples);
  }

  /** @param {string} link */
  searchLink(link) {
    this.#take(this.#readLink(link), anew);
  }

  /**
   * @param {Promise<OwnPicture[]>} reading
   * @param {(state: State, examples: Example[]) => Partial<State>} change
   */
  async #take(reading, change) {
    const turn = ++this.#latest;
    this.#notices.show("Reading your picture…", "wait");
    try {
      const examples = (await reading).map((source) => ({ source }));
      if (turn !== this.#latest) return;
      this.#notices.clear();
      this.#store.update(change(this.#store.value, examples));
    } catch (error) {
      if (turn === this.#latest) this.#notices.show(reason(error));
    }
  }

  /** @param {File[]} files */
  async #readAll(files) {
    if (files.length > MOST_FILES) {
      throw new Error(
        `A search takes up to ${MOST_FILES} pictures. To search among these, drop their folder`,
      );
    }
    return Promise.all(
      files.map((file) =>
        this.#read(file, file.name).catch((cause) => {
          throw new Error(`“${file.name}” cannot be used. ${reason(cause)} Try another picture`);
        }),
      ),
    );
  }

  /** @param {string} link */
  async #readLink(link) {
    try {
      const response = await fetch(link, { credentials: "omit", referrerPolicy: "no-referrer" });
      return [await this.#read(await response.blob(), "Linked picture")];
    } catch (cause) {
      throw new Error("That link cannot be read from here. Copy the picture and paste it", {
        cause,
      });
    }
  }

  /**
   * @param {Blob} picture
   * @param {string} name
   * @returns {Promise<OwnPicture>}
   */
  async #read(picture, name) {
    const shown = await this.#store.value.collection.index.preview(picture);
    const preview = URL.createObjectURL(shown.picture);
    this.#signal.addEventListener("abort", () => URL.revokeObjectURL(preview));
    return { picture, name, preview, width: shown.width, height: shown.height };
  }
}

/** @type {typeof withExamples} */
const anew = (_state, examples) => searchingFor(examples);
