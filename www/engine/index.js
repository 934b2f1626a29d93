// The `Index` that a page holds: it passes calls to a worker, and makes the answers' links absolute.

import { Channel } from "./channel.js";
import { PatchfindError } from "./error.js";
import { Links } from "./links.js";

/** @import { Example, Index, SearchOptions } from "../patchfind.js" */
/** @import { LeftOut } from "./create.js" */
/** @import { About, Location, SentExample, StoredResults } from "./protocol.js" */

const REBUILD_POLL_MS = 60_000;

/** @type {WeakMap<Blob, number>} */
const blobNumbers = new WeakMap();
let blobs = 0;

/**
 * @param {Location} location
 * @param {LeftOut} leftOut
 * @returns {Promise<Index>}
 */
export async function connect(location, leftOut = { skipped: [], passedOver: [] }) {
  const links = new Links(location);
  /** @type {About} */
  let about;
  /** @type {Channel} */
  let channel;
  /** @type {Promise<unknown>} */
  let opened;
  const life = new AbortController();
  const rebuilds = new EventTarget();

  /** @param {About} latest */
  function onRebuild(latest) {
    about = latest;
    rebuilds.dispatchEvent(new Event("rebuild"));
  }

  function start() {
    const started = (channel = new Channel(onRebuild));
    opened = started.call("open", location).then(
      (answer) => (about = answer),
      (error) => {
        started.stop(error);
        throw error;
      },
    );
    return opened;
  }

  /**
   * A worker that a hostile picture has crashed is replaced at the next call.
   * @type {Channel["call"]}
   */
  async function call(name, argument, options) {
    await (channel.stopped && !life.signal.aborted ? start() : opened);
    return channel.call(name, argument, options);
  }

  /** @param {StoredResults} results */
  const resolve = (results) => ({ ...results, items: results.items.map(links.resolve) });

  await start();
  return {
    get title() {
      return about.title;
    },
    get count() {
      return about.count;
    },
    get methods() {
      return about.methods;
    },
    get defaults() {
      return about.defaults;
    },
    ...leftOut,

    async search(query, options = {}) {
      const { signal, onProgress } = options;
      const results = await call("search", sendable(query, options), {
        signal,
        onProgress: onProgress && ((results, fraction) => onProgress(resolve(results), fraction)),
      });
      return resolve(results);
    },
    async heatMap(query, path, options = {}) {
      const request = { query: sendable(query, options), path: String(path) };
      return call("heatMap", request, { signal: options.signal });
    },
    async list({ filter, offset = 0, limit = 100 } = {}) {
      const { total, items } = await call("list", { filter, offset, limit });
      return { total, items: items.map(links.resolve) };
    },
    item: async (path) => links.resolve(await call("item", String(path))),
    facets: ({ limit = Infinity } = {}) => call("facets", limit),
    preview: async (picture) => call("preview", numbered(picture)),
    watchRebuilds(listener) {
      rebuilds.addEventListener("rebuild", () => listener());
      whileInView(() => call("checkForRebuild", null).catch(() => {}), life.signal);
    },
    close() {
      life.abort();
      channel.stop(new PatchfindError("query", "the index has been closed"));
      links.revoke();
    },
  };
}

/**
 * Acts when the visitor returns to the page, and now and then while they stay.
 * @param {() => void} act
 * @param {AbortSignal} signal
 */
function whileInView(act, signal) {
  if (signal.aborted) return;
  const actIfInView = () => globalThis.document?.hidden || act();
  globalThis.document?.addEventListener("visibilitychange", actIfInView, { signal });
  for (const type of ["focus", "online"]) addEventListener(type, actIfInView, { signal });
  const timer = setInterval(actIfInView, REBUILD_POLL_MS);
  signal.addEventListener("abort", () => clearInterval(timer));
}

/**
 * @param {Blob | Example[]} query
 * @param {SearchOptions} options
 */
function sendable(query, { region, method, top, texture, turned, rerank, filter, collapse }) {
  if (!(query instanceof Blob || Array.isArray(query))) {
    throw new PatchfindError("query", "a query is a Blob or a list of examples");
  }
  if (region && Array.isArray(query)) {
    throw new PatchfindError("query", "in a list of examples, each carries its own region");
  }
  const examples = (Array.isArray(query) ? query : [{ picture: query, region }]).map(
    /** @returns {SentExample} */
    (example) => {
      const { path, picture, region, negative } = Object(example);
      const subject = typeof path === "string" ? { path } : { picture: numbered(picture) };
      return { ...subject, region, negative: Boolean(negative) };
    },
  );
  return { examples, options: { method, top, texture, turned, rerank, filter, collapse } };
}

/** @param {Blob} blob */
function numbered(blob) {
  if (!(blob instanceof Blob)) {
    throw new PatchfindError("query", "an example needs a Blob as its `picture`, or a `path`");
  }
  const id = blobNumbers.get(blob) ?? blobs++;
  blobNumbers.set(blob, id);
  return { id, blob };
}
