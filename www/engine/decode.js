// Opens a picture with the first decoder that knows its format. Pixels come from the wasm wherever
// they can: those of a canvas differ between browsers, and some browsers add noise to them.

import { Picture } from "../wasm/patchfind.js";
import { PatchfindError, messageOf } from "./error.js";

/** The long side of the canvas that an AVIF picture is drawn on, within every browser's limit. */
const LARGEST_CANVAS = 4096;

/** The modules that read what the main one does not. Each is fetched when it is first needed. */
const webFormats = whenNeeded(() => import("../wasm/patchfind_web.js"));
const rareFormats = whenNeeded(() => import("../wasm/patchfind_rare.js"));
const jpeg2000 = whenNeeded(() => import("../wasm/patchfind_jp2.js"));
const jpegXl = whenNeeded(() => import("../wasm/patchfind_jxl.js"));

/** @type {Record<string, typeof webFormats>} */
const MODULES = { PNG: webFormats, WebP: webFormats, "JPEG 2000": jpeg2000, "JPEG XL": jpegXl };

/**
 * @param {Blob} blob
 * @returns {Promise<Picture>}
 */
export async function decode(blob) {
  const bytes = new Uint8Array(
    await blob.arrayBuffer().catch(unreadable("the file cannot be read")),
  );
  try {
    return Picture.open(bytes);
  } catch (error) {
    const format = /** @type {{ undecoded?: string }} */ (error).undecoded;
    if (!format) throw error;
    if (format === "AVIF") return decodeInBrowser(blob);
    const decoder = await (MODULES[format] ?? rareFormats)();
    const picture = decoder.Picture.open(bytes);
    try {
      picture.decode();
    } catch (error) {
      // After a crash, the picture is still borrowed, and the worker is replaced.
      if (!(error instanceof WebAssembly.RuntimeError)) picture.free();
      throw error;
    }
    return Picture.relayed(picture, picture.width, picture.height);
  }
}

/**
 * @template {{ default(): Promise<unknown> }} Module
 * @param {() => Promise<Module>} load
 */
function whenNeeded(load) {
  /** @type {Promise<Module> | undefined} */
  let started;
  return () =>
    (started ??= load()
      .then((module) => module.default().then(() => module))
      .catch((error) => {
        started = undefined;
        const cause = messageOf(error);
        throw new PatchfindError("network", `cannot load the decoder for this format: ${cause}`);
      }));
}

/** @param {Blob} blob */
async function decodeInBrowser(blob) {
  const bitmap = await createImageBitmap(blob).catch(
    unreadable("the AVIF file is corrupt, or this browser does not read AVIF"),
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
 * @returns {() => never}
 */
function unreadable(message) {
  return () => {
    throw new PatchfindError("picture", message);
  };
}
