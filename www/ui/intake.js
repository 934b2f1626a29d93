/** @file Turns the visitor's own files into examples. */

/** @import { Core } from "./app.js" */
/** @import { Example, OwnPicture } from "./state.js" */

import { pause } from "../engine/files/downloader.js";
import * as kept from "./kept-pictures.js";
import { canPass } from "./notices.js";
import { isSameSearch, searchingFor, withExamples } from "./state.js";

/** More files than this are a collection rather than a query, and would take long to read. */
const MOST_FILES = 16;
/** A search waits this long at most for its picture to be stored. */
const STORING_MS = 300;

/** A picture that cannot be had. Its message is for the visitor. */
class Refusal extends Error {}

export class Intake {
  #core;
  /** @type {Map<string, OwnPicture>} */
  #pictures = new Map();
  /** How many new searches have been asked for. */
  #searches = 0;

  /** @param {Core} core */
  constructor(core) {
    this.#core = core;
    if (core.settings.history) kept.tidy();
    core.settings.signal.addEventListener("abort", () => {
      for (const { preview } of this.#pictures.values()) URL.revokeObjectURL(preview);
    });
  }

  /** @param {File[]} files */
  search(files) {
    if (files.length > 0) this.#searchWith(() => this.#readAll(files));
  }

  /**
   * @param {string} link
   * @param {string} name
   */
  searchLink(link, name) {
    this.#searchWith(async (signal) => [
      await this.#take(await this.#download(link, signal), name),
    ]);
  }

  /**
   * The pictures join the search however it is refined meanwhile, but no other.
   * @param {File[]} files
   */
  async add(files) {
    const { store, errands } = this.#core;
    if (files.length === 0) return;
    errands.begin();
    const [before, searches] = [store.value, this.#searches];
    const isWanted = () => isSameSearch(store.value, before) && searches === this.#searches;
    const examples = await this.#await(this.#readAll(files), isWanted, () => this.add(files));
    if (examples) store.update(withExamples(store.value, examples));
  }

  /**
   * A picture of an earlier search in this tab.
   * @param {string} id
   */
  async recall(id) {
    const known = this.#pictures.get(id);
    if (known) return known;
    const found = await kept.find(id);
    if (!found) throw Object.assign(new Error("the picture is not kept"), { code: "forgotten" });
    return this.#read(id, new Blob([found.bytes]), found.name);
  }

  /** @param {(signal: AbortSignal) => Promise<OwnPicture[]>} read */
  async #searchWith(read) {
    const { store, errands } = this.#core;
    const signal = errands.begin();
    this.#searches++;
    const [isWanted, retry] = [() => !signal.aborted, () => this.#searchWith(read)];
    const examples = await this.#await(read(signal), isWanted, retry, signal);
    if (examples) store.update(searchingFor(store.value, examples));
  }

  /**
   * @param {Promise<OwnPicture[]>} reading
   * @param {() => boolean} isWanted
   * @param {() => void} retry
   * @param {AbortSignal} [signal]
   * @returns {Promise<Example[] | undefined>}
   */
  async #await(reading, isWanted, retry, signal) {
    const { notices, words } = this.#core;
    try {
      const sources = await notices.during(words.say("picture.reading"), reading, signal);
      return isWanted() ? sources.map((source) => ({ source })) : undefined;
    } catch (error) {
      if (!isWanted()) return;
      if (error instanceof Refusal) notices.problem(error.message, error.cause);
      else notices.problem(words.causeOf(error), error, retry);
    }
  }

  /** @param {File[]} files */
  async #readAll(files) {
    const { say } = this.#core.words;
    if (files.length > MOST_FILES) throw new Refusal(say("picture.tooMany", { count: MOST_FILES }));
    return Promise.all(files.map((file) => this.#take(file, file.name)));
  }

  /**
   * @param {string} link
   * @param {AbortSignal} signal
   */
  async #download(link, signal) {
    try {
      const response = await fetch(link, { referrerPolicy: "no-referrer", signal });
      const isPage = response.headers.get("Content-Type")?.startsWith("text/html");
      if (response.ok && !isPage) return await response.blob();
    } catch (cause) {
      // Another site's refusal looks just like a network's failure.
      if (link.startsWith(`${location.origin}/`))
        throw Object.assign(Object(cause), { kind: "network" });
    }
    throw new Refusal(this.#core.words.say("picture.badLink"));
  }

  /**
   * @param {Blob} picture
   * @param {string} name
   */
  async #take(picture, name) {
    const { words, settings } = this.#core;
    const read = await this.#read(kept.newId(), picture, name).catch((cause) => {
      if (canPass(cause)) throw cause;
      const text = words.say("picture.refused", { name, cause: words.causeOf(cause) });
      throw new Refusal(text, { cause });
    });
    if (settings.history) {
      const stored = kept.keep(read.id, name, picture);
      stored.then(kept.tidy);
      await Promise.race([stored, pause(STORING_MS)]);
    }
    return read;
  }

  /**
   * @param {string} id
   * @param {Blob} picture
   * @param {string} name
   */
  async #read(id, picture, name) {
    const shown = await this.#core.store.value.collection.index.preview(picture);
    const read = { ...shown, id, picture, name, preview: URL.createObjectURL(shown.picture) };
    this.#pictures.set(id, read);
    return read;
  }
}
