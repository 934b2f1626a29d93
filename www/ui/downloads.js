/** @file Which methods' data the visitor has, or has agreed to fetch. */

/** @import { MethodInfo } from "../patchfind.js" */

/** Later visits ask again only about a method that has less data than this, if at all. */
const REMEMBERED_BYTES = 10e6;
const KEY = `patchfind downloads ${import.meta.url}`;

export class Downloads {
  /** @type {Set<string>} */
  #names = new Set();

  /** @param {MethodInfo} method */
  has({ name, bytes }) {
    return (
      this.#names.has(name) ||
      (bytes >= REMEMBERED_BYTES &&
        stored((storage) => storage.getItem(`${KEY} ${name}`)) === String(bytes))
    );
  }

  /** @param {MethodInfo} method */
  add({ name, bytes }) {
    this.#names.add(name);
    // The size tells this build's data from that of another, which would be fetched afresh.
    if (bytes >= REMEMBERED_BYTES)
      stored((storage) => storage.setItem(`${KEY} ${name}`, String(bytes)));
  }
}

/**
 * A browser may refuse storage.
 * @template T
 * @param {(storage: Storage) => T} use
 */
function stored(use) {
  try {
    return use(localStorage);
  } catch {
    return undefined;
  }
}
