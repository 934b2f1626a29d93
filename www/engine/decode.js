// Opens a picture with the first decoder that knows its format. Pixels come from the wasm wherever
// they can: those of a canvas differ between browsers, and some browsers add noise to them.

import { Pages, Picture } from "../wasm/patchfind.js";
import * as jp2 from "../wasm/patchfind_jp2.js";
import * as jxl from "../wasm/patchfind_jxl.js";
import * as rare from "../wasm/patchfind_rare.js";
import * as web from "../wasm/patchfind_web.js";
import { PatchfindError, isCrash, messageOf } from "./error.js";
import { startWasm } from "./files/wasm.js";

/** The long side of the canvas that an AVIF picture is drawn on, within every browser's limit. */
const LARGEST_CANVAS = 4096;

// The modules that read what the main one does not. Their wasm is fetched when it is first needed.
// Their scripts are not: a browser never repeats an import that has failed, nor may a bundled worker
// have one.
const webFormats = whenNeeded(web, new URL("../wasm/patchfind_web_bg.wasm", import.meta.url));
const rareFormats = whenNeeded(rare, new URL("../wasm/patchfind_rare_bg.wasm", import.meta.url));
const jpeg2000 = whenNeeded(jp2, new URL("../wasm/patchfind_jp2_bg.wasm", import.meta.url));
const jpegXl = whenNeeded(jxl, new URL("../wasm/patchfind_jxl_bg.wasm", import.meta.url));

/** @type {Record<string, typeof webFormats>} */
const MODULES = { PNG: webFormats, WebP: webFormats, "JPEG 2000": jpeg2000, "JPEG XL": jpegXl };

/**
 * The first page of a file.
 * @param {Blob} blob
 * @returns {Promise<Picture>}
 */
export async function decode(blob) {
  return andFree(await pagesOf(blob), (pages) => pages.picture(0));
}

/**
 * @param {Blob} blob
 * @returns {Promise<Pick<Pages, "count" | "picture" | "free">>}
 */
export async function pagesOf(blob) {
  const bytes = new Uint8Array(
    await blob.arrayBuffer().catch(unreadable("the file cannot be read", "unreadable")),
  );
  try {
    return Pages.open(bytes);
  } catch (error) {
    const format = /** @type {{ undecoded?: string }} */ (error).undecoded;
    if (!format) throw error;
    if (format === "AVIF") {
      const picture = await decodeInBrowser(blob);
      return { count: 1, picture: () => picture, free() {} };
    }
    const pages = (await (MODULES[format] ?? rareFormats)()).Pages.open(bytes);
    return {
      count: pages.count,
      picture: (index) => relayed(pages.picture(index)),
      free: () => pages.free(),
    };
  }
}

/** @param {import("../wasm/patchfind_rare.js").Picture} foreign */
function relayed(foreign) {
  try {
    foreign.decode();
  } catch (error) {
    if (!isCrash(error)) foreign.free();
    throw error;
  }
  return Picture.relayed(foreign, foreign.width, foreign.height);
}

/**
 * Uses something of the wasm's, and then frees it.
 * @template {{ free(): void }} Held
 * @template Result
 * @param {Held} held
 * @param {(held: Held) => Result} use
 */
export function andFree(held, use) {
  try {
    const result = use(held);
    held.free();
    return result;
  } catch (error) {
    if (!isCrash(error)) held.free();
    throw error;
  }
}

/**
 * @template {{ default: import("./files/wasm.js").Init }} Module
 * @param {Module} module
 * @param {URL} wasm
 */
function whenNeeded(module, wasm) {
  /** @type {Promise<Module> | undefined} */
  let started;
  return () =>
    (started ??= startWasm(module.default, wasm)
      .then(() => module)
      .catch((error) => {
        started = undefined;
        const cause = messageOf(error);
        throw new PatchfindError("network", `cannot load the decoder for this format: ${cause}`);
      }));
}

/** @param {Blob} blob */
async function decodeInBrowser(blob) {
  const bitmap = await createImageBitmap(blob).catch(
    unreadable("the AVIF file is corrupt, or this browser does not read AVIF", "unsupported"),
  );
  const { width, height } = bitmap;
  const scale = Math.min(LARGEST_CANVAS / Math.max(width, height), 1);
  const canvas = new OffscreenCanvas(Math.ceil(width * scale), Math.ceil(height * scale));
  const context = /** @type {OffscreenCanvasRenderingContext2D} */ (canvas.getContext("2d"));
  context.imageSmoothingQuality = "high";
  context.drawImage(bitmap, 0, 0, canvas.width, canvas.height);
  bitmap.close();
  return (await decode(await canvas.convertToBlob())).standingInFor(width, height);
}

/**
 * @param {string} message
 * @param {import("./error.js").Code} code
 * @returns {() => never}
 */
function unreadable(message, code) {
  return () => {
    throw new PatchfindError("picture", message, code);
  };
}
