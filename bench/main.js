// Measures patchfind beside its peers, and prints the tables of docs/performance.md.
// The last section prints a table of docs/accuracy.md.
// Usage: main.js [SECTION]...

import { cpus } from "node:os";

import { launchChromium } from "../tests/browser/support/browsers.js";

const SECTIONS = [
  "descriptors",
  "builds",
  "scaling",
  "searches",
  "photos",
  "interfaces",
  "page",
  "memory",
  "scenes",
];

const browser = await launchChromium();
console.log(`${cpus().length} cores of ${cpus()[0].model}, Chromium ${browser.version()}`);
await browser.close();

for (const section of process.argv.length > 2 ? process.argv.slice(2) : SECTIONS) {
  await (await import(`./sections/${section}.js`)).measure();
}
