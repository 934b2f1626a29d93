// The files of a site: from earlier visits, by range where the host is good at that, or whole.

import { Downloader, LARGEST_FILE, unseen } from "./downloader.js";
import { PieceStore } from "./piece-store.js";
import { RangeTrust } from "./range-trust.js";

/** @import { FileRequest, Files } from "./request.js" */

export const MANIFEST = "index.json";

/** A piece of this name tells later visits, which may ask for no range, that they fail. */
const NO_RANGES = "no-ranges";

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
  #ranges = new RangeTrust();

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

  get hasRanges() {
    return this.#ranges.verdict ?? !this.#store.has(NO_RANGES);
  }

  rest() {
    if (this.hasRanges) this.#store.forget(NO_RANGES);
    else if (!this.#store.has(NO_RANGES)) this.#store.put(NO_RANGES, 0, new Uint8Array(1));
    this.#store.save();
  }

  /**
   * @param {FileRequest} request
   * @returns {Promise<Uint8Array>}
   */
  async read(request) {
    const { name, size, range, attempt } = request;
    if (size === undefined) return this.#share(request);
    if (attempt !== "first") {
      this.#ranges.doubt(name);
      return this.#share(request);
    }
    const wanted = range ?? [0, size];
    const kept = await this.#store.get(name, wanted);
    if (kept) return kept;
    const whole = () => this.read({ ...request, range: undefined });
    const download = () => this.#share(request);
    return (range ? this.#ranges.choose(name, size, download, whole) : download()).catch(
      async (error) => {
        // A range bridges blocks that are not needed, so those of earlier visits may be enough.
        const patched = await this.#store.patchwork(name, wanted);
        if (!patched) throw error;
        return patched;
      },
    );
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
    const url = attempt === "last" ? unseen(this.#folder + name) : this.#folder + name;
    const mostBytes = size ?? LARGEST_FILE;
    const bytes = await this.#downloader.get({ url, range, cache: cacheMode(request), mostBytes });
    if (attempt !== "first") await this.#store.forget(name);
    if (bytes.length === size) this.#store.put(name, 0, bytes);
    else if (range && bytes.length === range[1] - range[0]) this.#store.put(name, range[0], bytes);
    return bytes;
  }
}

/**
 * @param {FileRequest} request
 * @returns {RequestCache}
 */
function cacheMode({ name, range, attempt }) {
  // Chromium would queue the ranges of one file behind its cache's lock, and an unseen address is
  // used once.
  if (range || attempt === "last") return "no-store";
  if (attempt === "fresh") return "reload";
  // Every other file is named by its content, so only this one can be stale.
  return name === MANIFEST ? "no-cache" : "default";
}
