import { PatchfindError, messageOf } from "../error.js";
import { Downloader, LARGEST_FILE } from "./downloader.js";

/** @typedef {(from: { module_or_path: Promise<Response | Uint8Array> }) => Promise<unknown>} Init */

/**
 * Starts a wasm module. It compiles as it arrives, which also lets the browser keep the compiled
 * code. If that fails it is downloaded afresh, with the patience that data gets.
 * @param {Init} init
 * @param {URL} address
 */
export async function startWasm(init, { href: url }) {
  const downloader = new Downloader();
  try {
    await init({ module_or_path: downloader.stream(url) });
  } catch {
    const bytes = downloader.get({ url, cache: "reload", mostBytes: LARGEST_FILE });
    await bytes.catch((error) => {
      throw new PatchfindError("network", `cannot load ${url}: ${messageOf(error)}`);
    });
    await init({ module_or_path: bytes });
  }
}
