/** @import { News, StoredResults } from "./protocol.js" */

/** A search that runs this long without a pause stops to hear whether it is still wanted. */
const BREATH_MS = 12;

/** A search that is slower than this reports its best matches so far, and again as often. */
const REPORT_MS = 250;

/** @type {((value: unknown) => void)[]} */
const paused = [];
const echo = new MessageChannel();
echo.port1.onmessage = (event) => paused.shift()?.(event);

/** One call's link to the page that made it. The wasm consults it after each batch. */
export class Watcher {
  cancelled = false;
  #wantsProgress;
  #send;
  #breathed = performance.now();
  #reported = performance.now();

  /**
   * @param {boolean} wantsProgress
   * @param {(reply: { progress: [StoredResults, number] } | News) => void} send
   */
  constructor(wantsProgress, send) {
    this.#wantsProgress = wantsProgress;
    this.#send = send;
  }

  cancel() {
    this.cancelled = true;
  }

  /** Lets waiting messages be handled. A timer would do, but browsers stretch those. */
  async pause() {
    await new Promise((resume) => {
      paused.push(resume);
      echo.port2.postMessage(null);
    });
    this.#breathed = performance.now();
  }

  /** Pauses if it is time to. */
  breathe() {
    return performance.now() - this.#breathed > BREATH_MS ? this.pause() : undefined;
  }

  /** @param {boolean} waits Whether the search has rough results, and must download to go on. */
  wantsReport(waits) {
    return this.#wantsProgress && (waits || performance.now() - this.#reported > REPORT_MS);
  }

  /**
   * @param {StoredResults} results
   * @param {number} fraction
   */
  report(results, fraction) {
    this.#send({ progress: [results, fraction] });
    this.#reported = performance.now();
  }

  /** @param {News} news */
  tell(news) {
    this.#send(news);
  }
}
