/** Builds sites with the binary that `PATCHFIND` names. */

import assert from "node:assert/strict";
import { execFile, execFileSync, spawn } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { createInterface } from "node:readline";
import { promisify } from "node:util";

import { crop, draw, paste } from "./drawing.js";
import { png } from "./encoding.js";

const scratch = mkdtempSync(join(tmpdir(), "patchfind-"));
process.on("exit", () => rmSync(scratch, { recursive: true }));

/** Writes a file in this run's own folder, and returns its path. */
export function write(name, contents) {
  const path = join(scratch, name);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, contents.rgb ? png(contents) : contents);
  return path;
}

/** Writes `{ path: picture or bytes }`, and returns the folder. */
export function writeFolder(name, files) {
  for (const [path, contents] of Object.entries(files)) write(join(name, path), contents);
  return join(scratch, name);
}

/** Builds the pictures into a site, and returns its folder. */
export function build(name, pictures, ...options) {
  const site = join(scratch, `${name}-site`);
  patchfind("build", writeFolder(name, pictures), "--out", site, ...options);
  return site;
}

/** Builds a site from a IIIF source, while this process goes on serving its pictures. */
export async function buildFrom(name, source) {
  const site = join(scratch, `${name}-site`);
  const options = [`--out=${site}`, `--cache=${join(scratch, "cache")}`];
  await promisify(execFile)(process.env.PATCHFIND, ["build", source, ...options]);
  return site;
}

/** Has `patchfind demo` draw and build its site, and returns that folder. */
export async function demoSite() {
  const out = join(scratch, "demo");
  const options = ["--port=0", `--out=${out}`, `--cache=${join(scratch, "cache")}`];
  const demo = spawn(process.env.PATCHFIND, ["demo", ...options], {
    stdio: ["ignore", "pipe", "inherit"],
  });
  for await (const line of createInterface(demo.stdout)) if (line.startsWith("Serving")) break;
  demo.kill();
  return join(out, "site");
}

/** The matches that the command line prints. */
export function searchNatively(site, ...query) {
  return JSON.parse(patchfind("search", site, ...query, "--json")).matches;
}

function patchfind(...args) {
  assert(process.env.PATCHFIND, "set PATCHFIND to the path of the patchfind binary");
  // Keeps the cache of extracted features out of the user's own.
  const env = { ...process.env, PATCHFIND_CACHE: join(scratch, "cache") };
  return execFileSync(process.env.PATCHFIND, args, { encoding: "utf8", stdio: "pipe", env });
}

/** So many small pictures that their results fill several pages. */
export function scraps(count) {
  const sheets = Array.from({ length: 10 }, (_, seed) => draw(seed));
  const scrap = (_, at) => [`${at}.png`, crop(sheets[at % 10], [at, at, 64, 64])];
  return Object.fromEntries(Array.from({ length: count }, scrap));
}

/** Where in `cloth/3.png` lies the detail that `quilt.png` also contains, and where it lies there. */
export const DETAIL = [40, 30, 140, 120];
export const DETAIL_IN_QUILT = [160, 100, 140, 120];

/** `cloth/N.png` for odd N and `tiles/N.png` for even N, each drawn from the seed N, and a quilt. */
export function samplePictures(count = 12) {
  const pictures = {};
  for (let seed = 0; seed < count; seed++) {
    pictures[`${seed % 2 ? "cloth" : "tiles"}/${seed}.png`] = draw(seed);
  }
  const [left, top] = DETAIL_IN_QUILT;
  pictures["quilt.png"] = paste(draw(1000), crop(draw(3), DETAIL), left, top);
  return pictures;
}
