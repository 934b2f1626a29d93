// A worker's open index, which follows the site when that is built again.

import { Index } from "../wasm/patchfind.js";
import { andFree } from "./decode.js";
import { kindOf } from "./error.js";
import { blobFiles } from "./files/blobs.js";
import { pause } from "./files/downloader.js";
import { MANIFEST, SiteFiles } from "./files/site.js";

/** @import { MethodInfo } from "../patchfind.js" */
/** @import { Files } from "./files/request.js" */
/** @import { About, Location, News } from "./protocol.js" */

/** The manifest is checked before the first call after a rest this long, and when a rest begins. */
const REST_MS = 1000;

/** How long an answer waits for that check: less than a visitor notices. An error waits longer. */
const ANSWER_WAITS_MS = 100;
const ERROR_WAITS_MS = 2000;

export class CurrentIndex {
  #files;
  #index;
  #onNews;
  #hasRanges = true;
  #lastUsed = performance.now();
  #restTimer = 0;
  /** @type {Promise<void> | undefined} */
  #checking;

  /**
   * @param {Location} location
   * @param {(news: News) => void} onNews
   */
  static async open(location, onNews) {
    const files = typeof location === "string" ? new SiteFiles(location) : blobFiles(location);
    return new CurrentIndex(files, await Index.open(files), onNews);
  }

  /**
   * @param {Files} files
   * @param {Index} index
   * @param {(news: News) => void} onNews
   */
  constructor(files, index, onNews) {
    this.#files = files;
    this.#index = index;
    this.#onNews = onNews;
    files.keepFor?.(index.build);
  }

  /** @returns {About} */
  about() {
    /** @type {Omit<About, "methods"> & { methods: (MethodInfo & { wholeFileBytes: number })[] }} */
    const about = this.#index.about();
    const methods = about.methods.map(({ wholeFileBytes, ...method }) =>
      this.#hasRanges ? method : { ...method, searchBytes: wholeFileBytes },
    );
    return { ...about, methods };
  }

  /**
   * Makes a call, and makes it again if the site turns out to have been built again.
   * @template T
   * @param {(index: Index) => Promise<T>} call
   */
  async use(call) {
    const hasRested = performance.now() - this.#lastUsed > REST_MS;
    let checked = hasRested && Promise.race([this.check(), pause(ANSWER_WAITS_MS)]);
    const tried = this.#index;
    this.#lastUsed = performance.now();
    clearTimeout(this.#restTimer);

    const answer = call(tried);
    await answer.catch((error) => {
      // A rebuild removes files, which then look missing or damaged.
      const kind = kindOf(error);
      if (kind !== "index" && kind !== "network") return;
      const followed = Promise.resolve(this.#checking).then(() => this.check(true));
      checked = Promise.race([followed, pause(ERROR_WAITS_MS)]);
    });
    await checked;
    this.#noteRanges();
    setTimeout(() => this.#files.rest?.());
    this.#lastUsed = performance.now();
    clearTimeout(this.#restTimer);
    if (!hasRested) this.#restTimer = setTimeout(() => this.check(), REST_MS);
    return this.#index === tried ? answer : call(this.#index);
  }

  /**
   * Switches to the site's latest build. Without an answer from the host, this one stays.
   * @param {boolean} [isSuspect] Whether there is a sign of a rebuild, which caches may hide.
   */
  check(isSuspect = false) {
    return (this.#checking ??= this.#follow(isSuspect)
      .catch(() => {})
      .finally(() => (this.#checking = undefined)));
  }

  #noteRanges() {
    const before = this.#hasRanges;
    this.#hasRanges = this.#files.hasRanges ?? true;
    if (this.#hasRanges !== before) this.#onNews({ about: this.about(), isRebuild: false });
  }

  /** @param {boolean} isSuspect */
  async #follow(isSuspect) {
    const isCurrent = (/** @type {Index} */ { build }) => build === this.#index.build;
    if (!isSuspect && andFree(await Index.open(this.#files), isCurrent)) return;
    // Only the host itself can say which of two builds is the later.
    const latest = await Index.open(withHostsManifest(this.#files));
    if (isCurrent(latest)) return latest.free();
    this.#index.free();
    this.#index = latest;
    this.#files.keepFor?.(latest.build);
    this.#onNews({ about: this.about(), isRebuild: true });
  }
}

/**
 * The same files, but with a manifest that no cache has held.
 * @param {Files} files
 * @returns {Files}
 */
function withHostsManifest(files) {
  return {
    read: (request) =>
      files.read(request.name === MANIFEST ? { ...request, attempt: "last" } : request),
  };
}
