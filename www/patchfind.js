// The module that users import. `patchfind.d.ts` documents it.

import { indexFiles } from "./engine/create.js";
import { connect } from "./engine/index.js";

export { PatchfindError } from "./engine/error.js";

/** @type {typeof import("./patchfind.js").open} */
export async function open({ url = new URL(".", import.meta.url) } = {}) {
  const folder = new URL(url, globalThis.document?.baseURI ?? location.href);
  folder.pathname = folder.pathname.replace(/\/?$/, "/");
  return connect(new URL(".", folder).href);
}

/** @type {typeof import("./patchfind.js").create} */
export async function create(pictures, options = {}) {
  const entries = Array.from(pictures, (entry) =>
    entry instanceof Blob
      ? { path: entry.webkitRelativePath || entry.name, picture: entry }
      : entry,
  );
  const { files, leftOut } = await indexFiles(entries, options);
  return connect(files, leftOut);
}
