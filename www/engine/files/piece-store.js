// Keeps fetched pieces of data files for later visits, in the browser's Cache Storage. Its HTTP
// cache cannot do that for ranges. Where storage is refused or full, pieces are simply not found.

/** @import { ByteRange } from "./request.js" */

/**
 * @typedef {object} Piece
 * @property {string} url
 * @property {ByteRange} range
 * @property {Uint8Array<ArrayBuffer>} [unsaved] Its bytes, until they are handed to the storage.
 * @property {Promise<unknown>} [saved]
 */

/** What one site may keep. The list of pieces is read at each visit, so it is bounded too. */
const MOST_BYTES = 256e6;
const MOST_PIECES = 4000;

/** What may wait in memory to be saved. A larger scan leaves the rest to the HTTP cache. */
const MOST_UNSAVED_BYTES = 64e6;

export class PieceStore {
  #folder;
  #opened;
  #build = "";
  /**
   * By the name of their file.
   * @type {Map<string, Piece[]>}
   */
  #pieces = new Map();
  #used = { bytes: 0, pieces: 0, unsavedBytes: 0 };
  #listed = Promise.resolve();

  /** @param {string} folder The URL of a site's `patchfind/` folder. */
  constructor(folder) {
    this.#folder = folder;
    this.#opened = globalThis.caches?.open(`patchfind ${folder}`).catch(() => undefined);
  }

  /**
   * Takes stock of this build's pieces, and deletes all others: they tell of removed pictures.
   * @param {string} build
   */
  keepFor(build) {
    this.#build = build;
    this.#listed = this.#listed.then(async () => {
      const requests = (await this.#ask((cache) => cache.keys())) ?? [];
      this.#pieces.clear();
      this.#used = { bytes: 0, pieces: 0, unsavedBytes: 0 };
      for (const { url } of requests) {
        const [name = "", owner, start, end] = url.slice(this.#folder.length).split(/[?,]/);
        if (owner === build) this.#add(name, { url, range: [Number(start), Number(end)] });
        else this.#ask((cache) => cache.delete(url));
      }
    });
  }

  /**
   * @param {string} name
   * @param {ByteRange} range
   */
  async get(name, [start, end]) {
    await this.#listed;
    const piece = this.#pieces.get(name)?.find(({ range }) => range[0] <= start && end <= range[1]);
    return piece && this.#cut(piece, [start, end]);
  }

  /**
   * All that is kept of a range, with zeros in the gaps; `undefined` if nothing is.
   * @param {string} name
   * @param {ByteRange} range
   */
  async patchwork(name, [start, end]) {
    let bytes;
    for (const piece of this.#pieces.get(name) ?? []) {
      const [from, to] = [Math.max(start, piece.range[0]), Math.min(end, piece.range[1])];
      const part = from < to && (await this.#cut(piece, [from, to]));
      if (part) (bytes ??= new Uint8Array(end - start)).set(part, from - start);
    }
    return bytes;
  }

  /** @param {string} name */
  has(name) {
    return this.#pieces.has(name);
  }

  /**
   * @param {Piece} piece
   * @param {ByteRange} range Within the piece.
   */
  async #cut(piece, range) {
    const within = range.map((offset) => offset - piece.range[0]);
    if (piece.unsaved) return piece.unsaved.subarray(...within);
    await piece.saved;
    return this.#ask(async (cache) => {
      const part = (await (await cache.match(piece.url))?.blob())?.slice(...within);
      return part && new Uint8Array(await part.arrayBuffer());
    });
  }

  /**
   * Holds a piece until the next `save`.
   * @param {string} name
   * @param {number} start
   * @param {Uint8Array<ArrayBuffer>} bytes
   */
  put(name, start, bytes) {
    const used = this.#used;
    if (used.bytes + bytes.length > MOST_BYTES || used.pieces >= MOST_PIECES) return;
    if (used.unsavedBytes + bytes.length > MOST_UNSAVED_BYTES) return;
    used.unsavedBytes += bytes.length;
    const end = start + bytes.length;
    const url = `${this.#folder}${name}?${this.#build},${start},${end}`;
    this.#add(name, { url, range: [start, end], unsaved: bytes });
  }

  /** Writes the new pieces. Done as they came, that would slow a search by a quarter. */
  save() {
    if (this.#used.unsavedBytes === 0) return;
    this.#used.unsavedBytes = 0;
    for (const piece of [...this.#pieces.values()].flat()) {
      const { url, unsaved } = piece;
      if (unsaved) piece.saved = this.#ask((cache) => cache.put(url, new Response(unsaved)));
      piece.unsaved = undefined;
    }
  }

  /**
   * Deletes the pieces of a file, one of which may be damaged.
   * @param {string} name
   */
  async forget(name) {
    const pieces = this.#pieces.get(name) ?? [];
    this.#pieces.delete(name);
    for (const { url, range, saved } of pieces) {
      this.#used.bytes -= range[1] - range[0];
      this.#used.pieces -= 1;
      await saved;
      await this.#ask((cache) => cache.delete(url));
    }
  }

  /**
   * @param {string} name
   * @param {Piece} piece
   */
  #add(name, piece) {
    this.#pieces.set(name, [piece, ...(this.#pieces.get(name) ?? [])]);
    this.#used.bytes += piece.range[1] - piece.range[0];
    this.#used.pieces += 1;
  }

  /**
   * @template T
   * @param {(cache: Cache) => Promise<T>} use
   */
  async #ask(use) {
    const cache = await this.#opened;
    return cache && use(cache).catch(() => undefined);
  }
}
