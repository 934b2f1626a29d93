import { Downloader, LARGEST_FILE, PATIENCE } from "./downloader.js";

/** @typedef {(from: { module_or_path: Promise<Response | Uint8Array> }) => Promise<unknown>} Init */

/**
 * Starts a wasm module. It compiles as it arrives, unless that fails or takes long: then it is
 * downloaded afresh, with the patience that data gets.
 * @param {Init} init
 * @param {URL} url
 */
export async function startWasm(init, url) {
  try {
    await init({ module_or_path: fetch(url, { signal: AbortSignal.timeout(PATIENCE.stallMs) }) });
  } catch {
    const bytes = new Downloader().get({ url: url.href, cache: "reload", mostBytes: LARGEST_FILE });
    await init({ module_or_path: bytes });
  }
}
