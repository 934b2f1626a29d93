import { PatchfindError } from "./error.js";

/** @import { Calls, News, Reply, Request, StoredResults } from "./protocol.js" */

/**
 * @typedef {object} CallOptions
 * @property {AbortSignal} [signal]
 * @property {(results: StoredResults, fraction: number) => void} [onProgress]
 */

/** @typedef {{ resolve(answer: any): void, reject(error: unknown): void } & CallOptions} Pending */

/** Calls on one worker, as promises. */
export class Channel {
  #worker;
  /** @type {Map<number, Pending>} */
  #pending = new Map();
  #calls = 0;
  /**
   * Why the worker has stopped, if it has.
   * @type {Error | undefined}
   */
  stopped;

  /** @param {(news: News) => void} [onNews] */
  constructor(onNews) {
    try {
      this.#worker = new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
    } catch {
      throw blocked();
    }
    this.#worker.onerror = (event) => {
      event.preventDefault();
      this.stop(blocked());
    };
    this.#worker.onmessage = (/** @type {MessageEvent<Reply>} */ { data: reply }) => {
      if ("about" in reply) return onNews?.(reply);
      const call = this.#pending.get(reply.id);
      if ("progress" in reply) return call?.onProgress?.(...reply.progress);
      if ("answer" in reply) return call?.resolve(reply.answer);
      const error = new PatchfindError(reply.error.kind, reply.error.message, reply.error.code);
      if (reply.error.crashed) this.stop(error);
      else call?.reject(error);
    };
  }

  /**
   * @template {keyof Calls} Name
   * @param {Name} name
   * @param {Parameters<Calls[Name]>[0]} argument
   * @param {CallOptions} [options]
   * @returns {Promise<ReturnType<Calls[Name]>>}
   */
  async call(name, argument, { signal, onProgress } = {}) {
    signal?.throwIfAborted();
    if (this.stopped) throw this.stopped;
    const id = this.#calls++;
    const abort = () => {
      this.#send({ id, cancel: true });
      this.#pending.get(id)?.reject(signal?.reason);
    };
    signal?.addEventListener("abort", abort);
    try {
      return await new Promise((resolve, reject) => {
        this.#pending.set(id, { resolve, reject, onProgress });
        this.#send({ id, name, argument, wantsProgress: Boolean(onProgress) });
      });
    } finally {
      signal?.removeEventListener("abort", abort);
      this.#pending.delete(id);
    }
  }

  /**
   * Ends the worker, and rejects its calls.
   * @param {Error} reason
   */
  stop(reason) {
    this.stopped ??= reason;
    this.#worker.terminate();
    for (const call of this.#pending.values()) call.reject(reason);
  }

  /** @param {Request} request */
  #send(request) {
    this.#worker.postMessage(request);
  }
}

function blocked() {
  return new PatchfindError(
    "browser",
    "the search could not start: its worker is missing from the site, or blocked by the browser " +
      "or by the site's Content-Security-Policy",
  );
}
