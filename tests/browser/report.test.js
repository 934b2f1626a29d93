// The page that `eval --report` writes, opened by double-click.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { after, before, test } from "node:test";
import { pathToFileURL } from "node:url";

import axe from "axe-core";

import { launchChromium } from "./support/browsers.js";
import { draw } from "./support/drawing.js";
import { writeFolder } from "./support/site.js";

const METHODS = ["similar", "detail", "global:lbp", "global:ltp", "global:ldp", "blocks"];

// A class holds copies of one picture, so every method is perfect and all the curves coincide.
const pictures = [0, 1, 2, 3, 4, 5].map((at) => [`class${at % 2}/${at}.png`, draw(at % 2)]);
const folder = writeFolder("classes", Object.fromEntries(pictures));
const options = ["--top=6", `--report=${folder}-report`, ...METHODS.map((it) => `--method=${it}`)];
execFileSync(process.env.PATCHFIND, ["eval", folder, ...options], { stdio: "pipe" });
const file = `${folder}-report/index.html`;

let browser, page;
before(async () => {
  browser = await launchChromium();
  page = await browser.newPage();
  await page.goto(pathToFileURL(file).href);
});
after(() => browser.close());

/** How many pixels of each colour the element shows on the screen. */
async function coloursShown(element) {
  const screenshot = (await element.screenshot()).toString("base64");
  return page.evaluate(async (screenshot) => {
    const file = await fetch(`data:image/png;base64,${screenshot}`);
    const bitmap = await createImageBitmap(await file.blob());
    const context = new OffscreenCanvas(bitmap.width, bitmap.height).getContext("2d");
    context.drawImage(bitmap, 0, 0);
    const { data } = context.getImageData(0, 0, bitmap.width, bitmap.height);
    const counts = {};
    for (let at = 0; at < data.length; at += 4) {
      const colour = `rgb(${data.subarray(at, at + 3).join(", ")})`;
      counts[colour] = (counts[colour] ?? 0) + 1;
    }
    return counts;
  }, screenshot);
}

test("the markup needs no repair by the browser", async () => {
  // The HTML parser forgives everything, and the XML parser nothing.
  const source = readFileSync(file, "utf8").replace("<!doctype html>", "");
  const faults = await page.evaluate((source) => {
    const strict = new DOMParser().parseFromString(source, "application/xml");
    const misplaced = strict.querySelectorAll("parsererror, body style, html > :not(head, body)");
    return [...misplaced].map((element) => element.outerHTML.slice(0, 400));
  }, source);
  assert.deepEqual(faults, []);
  assert.equal(await page.evaluate(() => document.compatMode), "CSS1Compat");
});

test("axe finds no violation", async () => {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => window.axe.run({ preload: false }));
  const found = violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`);
  assert.deepEqual(found, []);
});

test("queries, right matches and wrong matches show their pictures", async () => {
  for (const name of [/^query: /, /^right: /, /^wrong: /]) {
    const colours = Object.keys(await coloursShown(page.getByRole("img", { name }).first()));
    assert(colours.length > 1000, `${name} shows ${colours.length} colours`);
  }
});

test("curves that coincide all show, each in its own colour and marker from the legend", async () => {
  const legend = await page.getByRole("listitem").evaluateAll((items) =>
    items.map((item) => {
      const { backgroundColor, clipPath } = getComputedStyle(item, "::before");
      return { method: item.textContent, colour: backgroundColor, marker: clipPath };
    }),
  );
  for (const key of ["method", "colour", "marker"]) {
    assert.equal(new Set(legend.map((entry) => entry[key])).size, METHODS.length, key);
  }
  for (const name of ["ARP by depth", "ARR by depth"]) {
    const shown = await coloursShown(page.getByRole("img", { name }));
    for (const { method, colour } of legend) assert(shown[colour] > 60, `${method} in ${name}`);
  }
});
