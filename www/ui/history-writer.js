/** @file Writes to the browser's history no faster than that allows, and tries again if refused. */

/**
 * What an entry holds, to outlast a reload.
 * @typedef {object} Note
 * @property {number} key
 * @property {string} search
 * @property {boolean} inOwnFolder
 */

/** WebKit refuses over 100 writes in this time. The others allow more. */
const PERIOD_MS = 30_000;
/** After so many, an entry is replaced only now and then, which leaves the rest for new ones. */
const FREE_WRITES = 50;
const PAUSE_MS = 1000;

/** @returns {Partial<Note>} */
export function currentNote() {
  return Object(history.state?.patchfind);
}

export class HistoryWriter {
  /** @type {{ isNew: boolean, note: Note, url: string } | undefined} */
  #due;
  /** @type {number[]} */
  #times = [];
  #timer = 0;

  /** Whether the browser has yet to take an entry that the page has moved on to. */
  get isBehind() {
    return this.#due?.isNew ?? false;
  }

  /**
   * @param {"push" | "replace"} step
   * @param {Note} note
   * @param {string} url
   */
  write(step, note, url) {
    if (step === "push") this.#flush();
    this.#due = { isNew: step === "push" || this.isBehind, note, url };
    this.#times = this.#times.filter((time) => time > performance.now() - PERIOD_MS);
    if (step === "push" || this.#times.length < FREE_WRITES) this.#flush();
    else this.#flushLater();
  }

  /** For when the browser has left the entry that a write was meant for. */
  forget() {
    this.#due = undefined;
  }

  #flush() {
    if (!this.#due) return;
    const { isNew, note, url } = this.#due;
    try {
      history[isNew ? "pushState" : "replaceState"]({ ...history.state, patchfind: note }, "", url);
      this.#times.push(performance.now());
    } catch {
      // That is how WebKit and Firefox refuse. Chromium does nothing.
    }
    const { key, search } = currentNote();
    if (key === note.key && search === note.search) this.forget();
    else this.#flushLater();
  }

  #flushLater() {
    if (this.#timer) return;
    this.#timer = setTimeout(() => {
      this.#timer = 0;
      this.#flush();
    }, PAUSE_MS);
  }
}
