// What the benchmark's sections share: files, programs, a browser, and the printing of tables.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, realpathSync, renameSync, rmSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { createInterface } from "node:readline";

import { PATIENCE_MS, launchChromium } from "../tests/browser/support/browsers.js";

for (const name of ["PATCHFIND", "PATCHFIND_BENCH", "PATCHFIND_DATA", "PATCHFIND_PHOTOS"]) {
  assert(process.env[name], `set ${name}; docs/performance.md says to what`);
}

export const PATCHFIND = resolve(process.env.PATCHFIND ?? "");
export const VIEWPORT = { width: 1280, height: 900 };

const DATA = resolve(process.env.PATCHFIND_DATA ?? "");
export const COREL = realpathSync(join(DATA, "corel1k"));

/** Folders of the data, and sizes of synthetic collections. Corel-10k is optional. */
export const COLLECTIONS = ["corel1k", "corel10k", 10_000, 100_000].filter(
  (which) => which !== "corel10k" || existsSync(join(DATA, which)),
);

/**
 * A path in the folder that keeps collections and sites between runs.
 * @param {string[]} names
 */
export function kept(...names) {
  const path = resolve(process.env.PATCHFIND_BENCH ?? "", ...names);
  mkdirSync(dirname(path), { recursive: true });
  return path;
}

process.env.PATCHFIND_CACHE = kept("cache");

/**
 * Calls a function in `python/`.
 * @param {string} name
 * @param {(string | number)[]} values
 */
export function python(name, ...values) {
  const script = join(import.meta.dirname, "python/main.py");
  return JSON.parse(run("python3", "-B", script, name, ...values));
}

/**
 * @param {string} program
 * @param {(string | number)[]} values
 */
export function run(program, ...values) {
  const stdio = /** @type {const} */ (["ignore", "pipe", "inherit"]);
  return execFileSync(program, values.map(String), {
    encoding: "utf8",
    stdio: [...stdio],
    maxBuffer: 1e9,
  });
}

/**
 * A folder that a function in `python/material.py` fills, once.
 * @param {string} maker
 * @param {number[]} values
 */
export function material(maker, ...values) {
  const folder = kept([maker, ...values].join("-"));
  if (!existsSync(folder)) {
    python(`material.${maker}`, `${folder}.unfinished`, ...values);
    renameSync(`${folder}.unfinished`, folder);
  }
  return folder;
}

/**
 * Builds a site, and returns its folder, the build's time and its peak memory.
 * @param {string} pictures
 * @param {string} name
 * @returns {{ site: string, ms: number, bytes: number }}
 */
export function build(pictures, name, { clean = false } = {}) {
  const [site, cache] = [kept("sites", name), kept("cache", name)];
  if (clean) for (const folder of [site, cache]) rmSync(folder, { recursive: true, force: true });
  const command = [PATCHFIND, "build", pictures, "--out", site, "--cache", cache];
  return { site, ...python("timing.command", ...command) };
}

/**
 * One of the `COLLECTIONS`, and its site.
 * @param {string | number} which
 */
export function collection(which, { clean = false } = {}) {
  const [name, pictures] =
    typeof which === "string"
      ? [which.replace("corel", "Corel-"), join(DATA, which)]
      : [`${which.toLocaleString("en")} synthetic`, material("mosaics", which)];
  const built = build(pictures, String(which), { clean });
  /** @type {{ tables: { name: string, records: number }[] }} */
  const index = JSON.parse(readFileSync(join(built.site, "patchfind/index.json"), "utf8")).index;
  const count = index.tables.find(({ name }) => name === "items")?.records ?? 0;
  return { name, pictures, count, ...built };
}

/**
 * Serves a site with `patchfind serve`.
 * @template T
 * @param {string} site
 * @param {(url: string) => Promise<T>} use
 */
export async function serving(site, use) {
  const server = spawn(PATCHFIND, ["serve", site, "--port", "0"]);
  try {
    const { value } = await createInterface(server.stdout)[Symbol.asyncIterator]().next();
    return await use(value.match(/http:\S+/)[0]);
  } finally {
    server.kill();
  }
}

/**
 * Opens a page in a fresh Chromium, while a site is served.
 * @template T
 * @param {string} site
 * @param {(page: import("playwright-core").Page, url: string) => Promise<T>} use
 */
export async function inChromium(site, use) {
  const browser = await launchChromium();
  try {
    const page = await browser.newPage({ viewport: VIEWPORT });
    page.setDefaultTimeout(PATIENCE_MS);
    return await serving(site, (url) => use(page, url));
  } finally {
    await browser.close();
  }
}

/** @param {number[]} values */
export function median(values) {
  return values.toSorted((a, b) => a - b)[values.length >> 1];
}

/**
 * Three significant digits.
 * @param {number} value
 */
export function figure(value) {
  return value.toLocaleString("en", { maximumSignificantDigits: 3 });
}

/**
 * Starts a Markdown table, and returns a function that prints one row.
 * @param {string} title
 * @param {string[]} columns
 */
export function table(title, ...columns) {
  /** @param {(string | number)[]} cells */
  const row = (...cells) =>
    console.log(
      `| ${cells.map((cell) => (typeof cell === "number" ? figure(cell) : cell)).join(" | ")} |`,
    );
  console.log(`\n### ${title}\n`);
  row(...columns);
  row(...columns.map(() => "---"));
  return row;
}
