/** Tells which of a site's files belong to which table. */

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

const pathOf = (hash) => `patchfind/data/${hash}.bin`;

/**
 * The paths of the files with the records of a method's table, or without one, of the catalog's.
 * Directories name them by their hashes.
 */
export function filesOfTable(site, method, table) {
  const { index } = JSON.parse(readFileSync(join(site, "patchfind/index.json")));
  const { tables } = method ? index.methods.find(({ name }) => name === method) : index;
  const { root, depth } = tables.find(({ name }) => name === table);
  const all = readdirSync(join(site, "patchfind/data")).map((name) => name.split(".")[0]);
  const namedIn = (hash) => {
    const file = readFileSync(join(site, pathOf(hash)));
    return all.filter((other) => file.includes(Buffer.from(other, "hex").reverse()));
  };
  let files = [root[0]];
  for (let level = 0; level < depth; level++) files = files.flatMap(namedIn);
  return files.map(pathOf);
}
