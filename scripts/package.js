// Lays out the npm package in target/npm, from the site's own module and the wasm in www/wasm.

import { execFileSync } from "node:child_process";
import { cpSync, rmSync, writeFileSync } from "node:fs";
import { basename } from "node:path";

const OUT = "target/npm";

const metadata = execFileSync("cargo", ["metadata", "--no-deps", "--format-version=1"]);
const crate = JSON.parse(metadata).packages.find(({ name }) => name === "patchfind");
const { name, version, description, license, keywords } = crate;

rmSync(OUT, { recursive: true, force: true });
for (const part of ["patchfind.js", "patchfind.d.ts", "engine", "wasm"]) {
  // wasm-pack leaves a .gitignore that would hide its whole folder from `npm pack`.
  const filter = (path) => basename(path) !== ".gitignore";
  cpSync(`www/${part}`, `${OUT}/${part}`, { recursive: true, filter });
}
cpSync("scripts/package/home.js", `${OUT}/engine/home.js`);
for (const licence of ["LICENSE-MIT", "LICENSE-APACHE"]) cpSync(licence, `${OUT}/${licence}`);
cpSync("docs/api.md", `${OUT}/README.md`);

const manifest = {
  name,
  version,
  description,
  license,
  keywords,
  type: "module",
  exports: { types: "./patchfind.d.ts", default: "./patchfind.js" },
};
writeFileSync(`${OUT}/package.json`, `${JSON.stringify(manifest, null, 2)}\n`);
console.log(`The package is in ${OUT}. Pack it with: npm pack ./${OUT}`);
