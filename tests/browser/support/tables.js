/** Tells which of a site's files belong to which table. */

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

const pathOf = (hash) => `patchfind/data/${hash}.bin`;

/** The paths of the files of a method's table. A directory names files by their hashes. */
export function filesOfTable(site, method, table) {
  const { index } = JSON.parse(readFileSync(join(site, "patchfind/index.json")));
  const { tables } = index.methods.find(({ name }) => name === method);
  const all = readdirSync(join(site, "patchfind/data")).map((name) => name.split(".")[0]);
  const found = new Set([tables.find(({ name }) => name === table).root[0]]);
  for (const hash of found) {
    const file = readFileSync(join(site, pathOf(hash)));
    for (const other of all)
      if (file.includes(Buffer.from(other, "hex").reverse())) found.add(other);
  }
  return [...found].map(pathOf);
}
