// A worker's entry: it answers each request with the call of that name.

import init from "../wasm/patchfind.js";
import * as builder from "./builder.js";
import { PatchfindError, codeOf, isCrash, kindOf, messageOf } from "./error.js";
import { startWasm } from "./files/wasm.js";
import * as searcher from "./searcher.js";
import { triage } from "./triage.js";
import { Watcher } from "./watcher.js";

// What those import in turn. Named here, all are fetched at once, and not a level a round trip.
import "../wasm/patchfind_jp2.js";
import "../wasm/patchfind_jxl.js";
import "../wasm/patchfind_rare.js";
import "../wasm/patchfind_web.js";
import "./current-index.js";
import "./decode.js";
import "./files/blobs.js";
import "./files/downloader.js";
import "./files/piece-store.js";
import "./files/range-trust.js";
import "./files/site.js";
import "./pictures.js";

/** @import { Calls, Reply, Request } from "./protocol.js" */

/** @type {{ [Name in keyof Calls]: (argument: any, watcher: Watcher) => Promise<ReturnType<Calls[Name]>> }} */
const calls = { ...searcher, ...builder, triage };

/** @type {Map<number, Watcher>} */
const watchers = new Map();

const ready = startWasm(init, new URL("../wasm/patchfind_bg.wasm", import.meta.url)).catch(
  (error) => {
    if (kindOf(error)) throw error;
    const needs = "it needs WebAssembly with SIMD, and all of the site's files";
    throw new PatchfindError(
      "browser",
      `the search could not start; ${needs} (${messageOf(error)})`,
    );
  },
);

/** @param {Reply} reply */
const send = (reply) => postMessage(reply);

/**
 * @param {number} id
 * @param {unknown} error
 */
function fail(id, error) {
  // A panic or a failed allocation traps, and only a picture's bytes are known to cause either.
  const crashed = isCrash(error);
  const kind = kindOf(error) ?? (crashed ? "picture" : "browser");
  const message = crashed
    ? "the picture is corrupt, or too large for this browser"
    : messageOf(error);
  send({ id, error: { kind, code: crashed ? "corrupt" : codeOf(error), message, crashed } });
}

onmessage = async (/** @type {MessageEvent<Request>} */ { data: request }) => {
  const { id } = request;
  if ("cancel" in request) return watchers.get(id)?.cancel();

  const watcher = new Watcher(request.wantsProgress, (reply) => send({ id, ...reply }));
  watchers.set(id, watcher);
  try {
    await ready;
    send({ id, answer: await calls[request.name](request.argument, watcher) });
  } catch (error) {
    fail(id, error);
  } finally {
    watchers.delete(id);
  }
};

// A trap inside an asynchronous call leaves its promise pending for ever, and surfaces only here.
addEventListener("error", (event) => {
  event.preventDefault();
  for (const id of watchers.keys()) fail(id, event.error);
});
addEventListener("unhandledrejection", (event) => {
  event.preventDefault();
  for (const id of watchers.keys()) fail(id, event.reason);
});
