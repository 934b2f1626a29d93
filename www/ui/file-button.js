/** @file A button that opens the system's file chooser. */

import { button, h } from "./dom.js";

/** Some systems do not count the rarer formats among `image/*`. */
const RARE_EXTENSIONS =
  ".avif,.heic,.heif,.hif,.tif,.tiff,.jp2,.jpx,.jpf,.jph,.j2k,.j2c,.jpc,.jhc,.jxl," +
  ".pbm,.pgm,.ppm,.pnm,.pam,.pfm,.jpe,.jfif,.apng,.dib";
export const PICTURE_FILES = { accept: `image/*,${RARE_EXTENSIONS}`, multiple: true };

/**
 * @param {string} label
 * @param {import("./dom.js").Attributes} attributes Those of the `<input>`.
 * @param {(files: File[]) => void} onChoice
 * @param {Parameters<typeof button>[2]} look
 */
export function fileButton(label, attributes, onChoice, look) {
  const input = h("input", { type: "file", hidden: true, ...attributes });
  input.addEventListener("change", () => {
    onChoice([...(input.files ?? [])]);
    // Or choosing the same file again would be no change.
    input.value = "";
  });
  const visible = button(label, () => input.click(), look);
  return h("span", { class: "file-button" }, visible, input);
}
