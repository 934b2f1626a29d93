// The files of a site: from earlier visits, by range where the host is good at that, or whole.

import { Downloader, LARGEST_FILE } from "./downloader.js";
import { PieceStore } from "./piece-store.js";

/** @import { FileRequest, Files } from "./request.js" */

const MANIFEST = "index.json";

/** @implements {Files} */
export class SiteFiles {
  #folder;
  #downloader;
  #store;
  /**
   * Downloads under way. A cancelled search leaves its own to the next.
   * @type {Map<string, Promise<Uint8Array>>}
   */
  #running = new Map();
  /** The ranges that have been asked for, and those that took the whole file in the end. */
  #ranges = { asked: 0, failed: 0 };
  /**
   * The first range goes alone, as a host that ignores them sends a whole file for each.
   * @type {Promise<unknown> | undefined}
   */
  #probe;
  /** The files that have come whole from the host since they failed a check. */
  #reloaded = new Set();

  /** @param {string} folder The URL of the site's `patchfind/` folder. */
  constructor(folder, downloader = new Downloader()) {
    this.#folder = folder;
    this.#downloader = downloader;
    this.#store = new PieceStore(folder);
  }

  /** @param {string} build */
  keepFor(build) {
    this.#store.keepFor(build);
  }

  rest() {
    this.#store.save();
  }

  /**
   * @param {FileRequest} request
   * @returns {Promise<Uint8Array>}
   */
  async read(request) {
    const { name, size, range, attempt } = request;
    if (size === undefined) return this.#share(request);
    if (attempt === "last" && !this.#reloaded.has(name)) this.#ranges.failed++;
    if (attempt !== "first") await this.#store.forget(name);
    const kept = await this.#store.get(name, range ?? [0, size]);
    if (kept) return kept;
    if (!range) return this.#share(request);

    if (this.#probe) await this.#probe;
    const { asked, failed } = this.#ranges;
    if (failed * 2 > asked) return this.read({ ...request, range: undefined });
    const answer = this.#share(request);
    this.#probe ??= answer.catch(() => {});
    return answer;
  }

  /** @param {FileRequest} request */
  #share(request) {
    const key = [request.name, request.range, request.attempt].join();
    const running =
      this.#running.get(key) ?? this.#download(request).finally(() => this.#running.delete(key));
    this.#running.set(key, running);
    return running;
  }

  /** @param {FileRequest} request */
  async #download(request) {
    const { name, size, range, attempt } = request;
    // A cache on the way may ignore the plea to reload, but it has never seen this address.
    const isLastResort = attempt === "last" && this.#reloaded.has(name);
    const url = this.#folder + name + (isLastResort ? `?${Date.now()}` : "");
    const mostBytes = size ?? LARGEST_FILE;
    const bytes = await this.#downloader.get({ url, range, cache: cacheMode(request), mostBytes });

    const isWhole = bytes.length === size;
    if (range && attempt === "first") this.#ranges.asked++;
    if (range && isWhole) this.#ranges.failed++;
    if (!range && attempt !== "first") this.#reloaded.add(name);
    if (isWhole) this.#store.put(name, 0, bytes);
    else if (range && bytes.length === range[1] - range[0]) this.#store.put(name, range[0], bytes);
    return bytes;
  }
}

/**
 * @param {FileRequest} request
 * @returns {RequestCache}
 */
function cacheMode({ name, range, attempt }) {
  // Chromium would queue the ranges of one file behind its cache's lock.
  if (range) return "no-store";
  if (attempt !== "first") return "reload";
  // Every other file is named by its content, so only this one can be stale.
  return name === MANIFEST ? "no-cache" : "default";
}
