/** @typedef {import("../patchfind.js").PatchfindError["kind"]} Kind */
/** @typedef {import("../patchfind.js").ErrorCode} Code */

export class PatchfindError extends Error {
  /**
   * @param {Kind} kind
   * @param {string} message
   * @param {Code} [code]
   */
  constructor(kind, message, code) {
    super(message);
    this.name = "PatchfindError";
    /** @readonly */
    this.kind = kind;
    /** @readonly */
    this.code = code;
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
export function codeOf(error) {
  return kindOf(error) && /** @type {{ code?: Code }} */ (error).code;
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
