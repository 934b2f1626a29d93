// Keeps fetched pieces of data files for later visits, in the browser's Cache Storage. Its HTTP
// cache cannot do that for ranges. Where storage is refused or full, pieces are simply not found.

/** @import { ByteRange } from "./request.js" */

/** @typedef {{ url: string, range: ByteRange, stored?: Promise<unknown> }} Piece */

/** What one site may keep. The list of pieces is read at each visit, so it is bounded too. */
const MOST_BYTES = 256e6;
const MOST_PIECES = 4000;

export class PieceStore {
  #folder;
  #opened;
  #build = "";
  /**
   * By the name of their file.
   * @type {Map<string, Piece[]>}
   */
  #pieces = new Map();
  #used = { bytes: 0, pieces: 0 };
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
      this.#used = { bytes: 0, pieces: 0 };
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
    if (!piece) return undefined;
    await piece.stored;
    return this.#ask(async (cache) => {
      const blob = await (await cache.match(piece.url))?.blob();
      const part = blob?.slice(start - piece.range[0], end - piece.range[0]);
      return part && new Uint8Array(await part.arrayBuffer());
    });
  }

  /**
   * @param {string} name
   * @param {number} start
   * @param {Uint8Array<ArrayBuffer>} bytes
   */
  put(name, start, bytes) {
    if (this.#used.bytes + bytes.length > MOST_BYTES || this.#used.pieces >= MOST_PIECES) return;
    const end = start + bytes.length;
    const url = `${this.#folder}${name}?${this.#build},${start},${end}`;
    const stored = this.#ask((cache) => cache.put(url, new Response(bytes)));
    this.#add(name, { url, range: [start, end], stored });
  }

  /**
   * Deletes the pieces of a file, one of which may be damaged.
   * @param {string} name
   */
  async forget(name) {
    const pieces = this.#pieces.get(name) ?? [];
    this.#pieces.delete(name);
    for (const { url, range, stored } of pieces) {
      this.#used.bytes -= range[1] - range[0];
      this.#used.pieces -= 1;
      await stored;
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
