// The call that tells a folder's pictures from its other files.

import { kindByContent, kindByPath, signatureBytes } from "../wasm/patchfind.js";

/** @import { Calls, Entry } from "./protocol.js" */

const PICTURE = "picture";

/** @param {Parameters<Calls["triage"]>[0]} entries */
export async function triage(entries) {
  /** @type {Entry[]} */
  const pictures = [];
  /** @type {Map<string, number>} */
  const counts = new Map();
  for (const entry of entries) {
    const kind = kindByPath(entry.path) ?? (await kindOfContent(entry));
    if (kind === PICTURE) pictures.push(entry);
    else counts.set(kind, (counts.get(kind) ?? 0) + 1);
  }
  const passedOver = Array.from(counts, ([kind, count]) => ({ kind, count }));
  return { pictures, passedOver: passedOver.sort((a, b) => b.count - a.count) };
}

/**
 * A file that cannot be read goes on as a picture, to be named with the cause.
 * @param {Entry} entry
 */
function kindOfContent({ path, picture }) {
  return picture
    .slice(0, signatureBytes())
    .arrayBuffer()
    .then(
      (start) => kindByContent(path, new Uint8Array(start)),
      () => PICTURE,
    );
}
