// The module that users import. `patchfind.d.ts` documents it.

import { checked } from "./engine/arguments.js";
import { indexFiles } from "./engine/create.js";
import { homeFolder } from "./engine/home.js";
import { connect } from "./engine/index.js";

export { PatchfindError } from "./engine/error.js";

/** @type {typeof import("./patchfind.js").open} */
export async function open(options = {}) {
  const { url = homeFolder() } = checked(options, ["url"]);
  const folder = new URL(url, globalThis.document?.baseURI ?? location.href);
  folder.pathname = folder.pathname.replace(/\/?$/, "/");
  return connect(new URL(".", folder).href);
}

/** @type {typeof import("./patchfind.js").create} */
export async function create(pictures, options = {}) {
  const { methods } = checked(options, ["methods", "asFolder", "signal", "onProgress"]);
  const entries = Array.from(pictures, (entry) =>
    entry instanceof Blob
      ? { path: entry.webkitRelativePath || entry.name, picture: entry }
      : { path: entry.path, picture: entry.picture },
  );
  const { files, leftOut } = await indexFiles(entries, {
    ...options,
    methods: Array.isArray(methods) ? [...methods] : methods,
  });
  return connect(files, leftOut);
}
