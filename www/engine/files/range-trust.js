/** A host may just have had a bad moment, so it is tried again after so many files without ranges. */
const PROBATION = 32;

/** Whether a host is worth asking for ranges, by how most of them have fared. */
export class RangeTrust {
  #asked = 0;
  #failed = 0;
  /**
   * The files that have been read whole since it lost trust.
   * @type {Set<string>}
   */
  #withheld = new Set();
  /**
   * The first range goes alone, as a host that ignores them sends a whole file for each.
   * @type {Promise<unknown> | undefined}
   */
  #probe;
  /**
   * How many ranges of each file have come.
   * @type {Map<string, number>}
   */
  #answered = new Map();

  /** Whether ranges are worth asking for; `undefined` until one has been. */
  get verdict() {
    return this.#asked === 0 ? undefined : this.#failed * 2 <= this.#asked;
  }

  /**
   * Reads part of a file in the one way or the other.
   * @param {string} name
   * @param {number} size
   * @param {() => Promise<Uint8Array>} byRange
   * @param {() => Promise<Uint8Array>} whole
   */
  async choose(name, size, byRange, whole) {
    // A new probe may have begun while this waited for the last.
    for (let awaited; awaited !== this.#probe;) await (awaited = this.#probe);
    if (this.verdict === false) {
      if (this.#withheld.add(name).size <= PROBATION) return whole();
      [this.#asked, this.#failed, this.#probe] = [0, 0, undefined];
      this.#withheld.clear();
      this.#answered.clear();
    }
    const answer = byRange().then((bytes) => {
      this.#asked++;
      if (bytes.length === size) this.#failed++;
      else this.#answered.set(name, (this.#answered.get(name) ?? 0) + 1);
      return bytes;
    });
    this.#probe ??= answer.catch(() => {});
    return answer;
  }

  /**
   * Hears that something of this file has failed its check.
   * @param {string} name
   */
  doubt(name) {
    this.#failed += this.#answered.get(name) ?? 0;
    this.#answered.delete(name);
  }
}
