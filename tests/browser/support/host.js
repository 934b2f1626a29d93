/**
 * A deliberately awkward static host. It serves under a subpath, under the strict policy, with the
 * wrong type for wasm and data. It gzips everything and sends no length, ignores Range, refuses
 * HEAD, lacks names that start with `_` or `.`, and answers a missing file with `index.html`.
 * A test may give it other habits.
 */

import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { gzipSync } from "node:zlib";

import { filesOfTable } from "./tables.js";

const SUBPATH = "/some/project/";

/** The documented policy, without its allowance for pictures on other hosts. */
export const STRICT_POLICY =
  "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; img-src 'self' blob:";

/** An empty page beside the site's own, from which a test can use the module alone. */
export const BLANK_PAGE = "blank.html";

export const isData = (path) => path.startsWith("patchfind/data/");

const TYPES = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
};

/** What hosts do with a request for a range, other than send the whole file gzipped. */
const RANGES = {
  honoured: sendRange,
  "answered whole": (response, bytes) => response.end(bytes),
  gzipped: (response, bytes, range) =>
    sendRange(response.setHeader("Content-Encoding", "gzip"), gzipSync(bytes), range),
  shifted: (response, bytes, range) =>
    sendRange(response, Buffer.concat([bytes.subarray(1), bytes.subarray(0, 1)]), range),
};

function sendRange(response, file, [first, last]) {
  if (first >= file.length) return response.writeHead(416).end();
  const part = file.subarray(first, last + 1);
  const range = `bytes ${first}-${first + part.length - 1}/${file.length}`;
  response.writeHead(206, { "Content-Range": range }).end(part);
}

export class Host {
  #site;
  #server = createServer((request, response) => this.#answer(request, response));

  static async start(site) {
    const host = new Host();
    host.#site = site;
    host.reset();
    await once(host.#server.listen(0, "127.0.0.1"), "listening");
    host.url = `http://127.0.0.1:${host.#server.address().port}${SUBPATH}`;
    return host;
  }

  /** Undoes what a test has changed. */
  reset() {
    this.folder = this.#site;
    this.policy = STRICT_POLICY;
    /** The paths asked for, relative to the site. */
    this.requests = [];
    /** Those of them that were for a range. */
    this.rangeRequests = [];
    /** A key of `RANGES`, or "ignored". */
    this.ranges = "ignored";
    /** Whether every connection breaks. */
    this.isDown = false;
    /** Further headers for every file. */
    this.headers = {};
    /** May replace a file's bytes, delay them, or return `null` to break the connection. */
    this.alter = (_path, bytes) => bytes;
    /** Gets the path and the response. It may answer that itself, and then returns `true`. */
    this.intercept = () => false;
  }

  stop() {
    this.#server.closeAllConnections();
    this.#server.close();
  }

  async #answer(request, response) {
    const { pathname, search } = new URL(request.url, this.url);
    if (request.method !== "GET") return response.writeHead(405).end();
    if (this.isDown) return response.destroy();
    if (!`${pathname}/`.startsWith(SUBPATH)) return response.writeHead(404).end();
    const path = decodeURIComponent(pathname.slice(SUBPATH.length)) || "index.html";
    this.requests.push(path);
    const range = request.headers.range
      ?.match(/^bytes=(\d+)-(\d+)$/)
      ?.slice(1)
      .map(Number);
    if (range) this.rangeRequests.push(path);
    if (this.intercept(path, response)) return;

    const dropped = path.split("/").some((name) => /^[._]/.test(name));
    const stored = dropped ? undefined : await readFile(join(this.folder, path)).catch(() => {});
    const bytes = path === BLANK_PAGE ? "<!doctype html>" : await this.alter(path + search, stored);
    if (bytes === null) return response.destroy();
    if (range && bytes && RANGES[this.ranges]) return RANGES[this.ranges](response, bytes, range);
    response.writeHead(200, {
      ...this.headers,
      "Content-Type": bytes === undefined ? "text/html" : (TYPES[extname(path)] ?? "text/plain"),
      "Content-Encoding": "gzip",
      "Content-Security-Policy": this.policy,
      "Transfer-Encoding": "chunked",
    });
    response.end(
      gzipSync(bytes ?? (await readFile(join(this.folder, "index.html"))), { level: 1 }),
    );
  }

  /** Keeps back the files that pass the test, until the function that it returns is called. */
  hold(isHeld) {
    const { promise, resolve } = Promise.withResolvers();
    this.alter = (path, bytes) => (isHeld(path) ? promise.then(() => bytes) : bytes);
    return resolve;
  }

  /** Answers 404 for the files that pass the test, which spares a test the page's patience. */
  refuse(isRefused) {
    this.intercept = (path, response) => isRefused(path) && Boolean(response.writeHead(404).end());
  }

  /** The requests so far for data files. */
  get dataRequests() {
    return this.requests.filter(isData);
  }

  /** Whether any of a method's table has been asked for. */
  hasServed(method, table) {
    return filesOfTable(this.folder, method, table).some((path) => this.requests.includes(path));
  }

  /** Runs `change(index)` in the page on the index that it opens. */
  alterIndex(change) {
    const wrapper = `
      import * as real from "./patchfind.js?real";
      export * from "./patchfind.js?real";
      export async function open(options) {
        const index = await real.open(options);
        const changes = await (${change})(index);
        return new Proxy(index, {
          get: (_, name) => changes[name] ?? index[name]?.bind?.(index) ?? index[name],
        });
      }`;
    this.alter = (path, bytes) => (path === "patchfind/patchfind.js" ? wrapper : bytes);
  }
}
