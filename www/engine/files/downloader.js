// HTTP requests that outlast a bad moment, and end when the network does not recover.

/** @import { ByteRange } from "./request.js" */

/**
 * @typedef {object} Download
 * @property {string} url
 * @property {ByteRange} [range]
 * @property {RequestCache} cache
 * @property {number} mostBytes A longer answer is dropped unread.
 */

/** How long to bear with a host. */
const PATIENCE = {
  /** The longest pause before each retry. */
  pausesMs: [100, 300, 700, 1500, 3000],
  /** The most waiting that `Retry-After` may ask of one download. */
  longestWaitMs: 20_000,
  /** A download has stalled when none has had a byte for this long. */
  stallMs: 12_000,
};

/** The bound on an answer whose size is not known: far above any manifest, preview or module. */
export const LARGEST_FILE = 50e6;

/**
 * After this many dropped connections, a range gives way to the whole file. That is how Chromium
 * reports a compressed answer to a request for a range.
 */
const RANGE_DROPS = 2;

/** In place of bytes that cannot be right, so that the reader's checks fail. */
const WRONG = new Uint8Array();

/** A failure that would come again, unless a range or a cache has caused it. */
class Refusal extends Error {}

class Stall extends Error {
  message = "the download has stalled";
}

/** A failure of the moment. */
class Busy extends Error {
  /** @param {Response} response */
  constructor({ status, headers }) {
    super(`the host answered ${status}`);
    const after = headers.get("Retry-After") ?? "0";
    this.waitMs =
      (/^\d+$/.test(after) ? Number(after) * 1000 : Date.parse(after) - Date.now()) || 0;
  }
}

export class Downloader {
  #patience;
  /** When any download last had a byte. Those queued behind it have none, and are not stalled. */
  #progressed = 0;
  /** When the host is willing to be asked again. */
  #welcome = 0;

  constructor(patience = PATIENCE) {
    this.#patience = patience;
  }

  /**
   * The range, or the whole file, or bytes that are neither.
   * @param {Download} download
   */
  async get(download) {
    const { pausesMs, longestWaitMs } = this.#patience;
    const deadline = performance.now() + longestWaitMs;
    let drops = 0;
    for (const pauseMs of pausesMs) {
      try {
        return await this.#request(
          drops < RANGE_DROPS ? download : { ...download, range: undefined },
        );
      } catch (error) {
        if (error instanceof Refusal || error instanceof Stall) break;
        if (navigator.onLine === false && !(error instanceof Busy)) break;
        if (!(error instanceof Busy)) drops++;
        const welcome = performance.now() + (error instanceof Busy ? error.waitMs : 0);
        if (error instanceof Busy && welcome > deadline) throw error;
        this.#welcome = Math.max(this.#welcome, welcome);
        // Requests that have failed together should not return together.
        await pause(pauseMs * (1 - Math.random() / 2));
      }
    }
    const whole = { ...download, range: undefined, cache: /** @type {const} */ ("reload") };
    return this.#request(whole).catch((error) => {
      if (!(error instanceof Refusal)) throw error;
      return this.#request({ ...whole, url: unseen(whole.url) });
    });
  }

  /**
   * One plain request, for a caller that reads the answer as it comes. It fails if that stalls.
   * @param {string} url
   */
  async stream(url) {
    const { request, stop } = this.#watch();
    const answer = fetch(url, { signal: request.signal });
    answer.then((response) => this.#read(response.clone(), () => true)).then(stop, stop);
    return answer;
  }

  /** @param {Download} download */
  async #request({ url, range, cache, mostBytes }) {
    while (this.#welcome > performance.now()) await pause(this.#welcome - performance.now());
    const { request, stop } = this.#watch();
    const { signal } = request;
    try {
      const headers = range && { Range: `bytes=${range[0]}-${range[1] - 1}` };
      const response = await fetch(url, { headers, cache, signal });
      const { ok, status } = response;
      if (status === 408 || status === 429 || status >= 500) throw new Busy(response);
      if (!ok) throw new Refusal(`the host answered ${status}`);
      return await this.#body(response, mostBytes).catch((error) => {
        // A range out of a compressed copy cannot be decoded.
        const isGarbled = status === 206 && response.headers.has("Content-Encoding");
        if (isGarbled && !signal.aborted) return WRONG;
        throw error;
      });
    } catch (error) {
      throw signal.aborted ? new Stall() : error;
    } finally {
      stop();
      // Part of the answer may be unread.
      request.abort();
    }
  }

  /**
   * @param {Response} response
   * @param {number} mostBytes
   */
  async #body(response, mostBytes) {
    /** @type {Uint8Array[]} */
    const chunks = [];
    let length = 0;
    await this.#read(response, (chunk) => {
      chunks.push(chunk);
      length += chunk.length;
      return length <= mostBytes;
    });
    if (length > mostBytes) return WRONG;
    const bytes = new Uint8Array(length);
    chunks.reduce((offset, chunk) => (bytes.set(chunk, offset), offset + chunk.length), 0);
    return bytes;
  }

  /**
   * Counts each chunk as progress and hands it on, for as long as more are wanted.
   * @param {Response} response
   * @param {(chunk: Uint8Array) => boolean} wantsMore
   */
  async #read({ body }, wantsMore) {
    const reader = body?.getReader();
    for (let chunk; (chunk = (await reader?.read())?.value);) {
      this.#progressed = performance.now();
      if (!wantsMore(chunk)) return;
    }
  }

  /** Aborts a request if it stalls before `stop` is called. */
  #watch() {
    const { stallMs } = this.#patience;
    const request = new AbortController();
    const look = () => {
      const leftMs = this.#progressed + stallMs - performance.now();
      if (leftMs > 0) timer = setTimeout(look, leftMs);
      else request.abort();
    };
    let timer = setTimeout(look, stallMs);
    return { request, stop: () => clearTimeout(timer) };
  }
}

/**
 * An address of the same file that no cache has seen. A CDN may ignore the plea to reload.
 * @param {string} url
 */
export function unseen(url) {
  return `${url.split("?")[0]}?${Math.random().toString(36).slice(2)}`;
}

/** @param {number} ms */
export function pause(ms) {
  return new Promise((resume) => setTimeout(resume, ms));
}
