// The `Index` that a page holds: it passes calls to a worker, and makes the answers' links absolute.

import { checked, numbered, plainFilter, plainQuery } from "./arguments.js";
import { Channel } from "./channel.js";
import { PatchfindError } from "./error.js";
import { Links } from "./links.js";

/** @import { Index } from "../patchfind.js" */
/** @import { LeftOut } from "./create.js" */
/** @import { About, Location, News, StoredResults } from "./protocol.js" */

const REBUILD_POLL_MS = 60_000;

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

  /** @param {News} news */
  function onNews(news) {
    about = news.about;
    if (news.isRebuild) rebuilds.dispatchEvent(new Event("rebuild"));
  }

  function start() {
    const started = (channel = new Channel(onNews));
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
    get credits() {
      return about.credits;
    },
    get hasFields() {
      return about.hasFields;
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
      const results = await call("search", plainQuery(query, options), {
        signal,
        onProgress: onProgress && ((results, fraction) => onProgress(resolve(results), fraction)),
      });
      return resolve(results);
    },
    async heatMap(query, path, options = {}) {
      const request = { query: plainQuery(query, options), path: String(path) };
      return call("heatMap", request, { signal: options.signal });
    },
    async list(options = {}) {
      const { filter, offset = 0, limit = 100 } = checked(options, ["filter", "offset", "limit"]);
      const { total, items } = await call("list", { filter: plainFilter(filter), offset, limit });
      return { total, items: items.map(links.resolve) };
    },
    item: async (path) => links.resolve(await call("item", String(path))),
    fields: async (path) => call("fields", String(path)),
    async views(path, options = {}) {
      const { limit = 100 } = checked(options, ["limit"]);
      return (await call("views", { path: String(path), limit })).map(links.resolve);
    },
    facets: async (options = {}) => call("facets", checked(options, ["limit"]).limit ?? Infinity),
    preview: async (picture, options = {}) =>
      call("preview", { picture: numbered(picture), size: checked(options, ["size"]).size }),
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
