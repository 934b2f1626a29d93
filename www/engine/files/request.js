// What the wasm asks of the place where an index's files are. It checks every answer itself.

/**
 * The first byte, and the one after the last.
 * @typedef {[start: number, end: number]} ByteRange
 */

/**
 * @typedef {object} FileRequest
 * @property {string} name Within the `patchfind` folder.
 * @property {number} [size] That of a data file. The manifest and previews have none.
 * @property {ByteRange} [range] The whole file will do instead.
 * @property {"first" | "fresh" | "last"} attempt After the first, an answer has failed its check.
 */

/**
 * @typedef {object} Files
 * @property {(request: FileRequest) => Promise<Uint8Array>} read
 * @property {(build: string) => void} [keepFor] Says which build's files will be read from now on.
 * @property {boolean} [hasRanges] Whether part of a file can be had without the rest.
 * @property {() => void} [rest] Says that an answer has been given, so there is time for chores.
 */

export {};
