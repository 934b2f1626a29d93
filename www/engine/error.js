/** @typedef {import("../patchfind.js").PatchfindError["kind"]} Kind */

export class PatchfindError extends Error {
  /**
   * @param {Kind} kind
   * @param {string} message
   */
  constructor(kind, message) {
    super(message);
    this.name = "PatchfindError";
    /** @readonly */
    this.kind = kind;
  }
}

/**
 * The kind of an error from this module or from the wasm; other errors have none.
 * @param {unknown} error
 */
export function kindOf(error) {
  return /** @type {{ kind?: Kind } | undefined} */ (error)?.kind;
}

/** @param {unknown} error */
export function messageOf(error) {
  return error instanceof Error ? error.message : String(error);
}

/**
 * Whether the wasm has trapped. What it was using cannot be freed, and its worker is replaced.
 * @param {unknown} error
 */
export function isCrash(error) {
  return error instanceof WebAssembly.RuntimeError;
}
