/** @import { Files } from "./request.js" */

/**
 * The files of an index that was made in the browser.
 * @param {Map<string, Blob>} blobs
 * @returns {Files}
 */
export function blobFiles(blobs) {
  return {
    async read({ name, range = [] }) {
      const part = blobs.get(name)?.slice(...range) ?? new Blob();
      return new Uint8Array(await part.arrayBuffer());
    },
  };
}
