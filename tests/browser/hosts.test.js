// What goes wrong between a site and its visitor. Every other file's tests use the same host.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";

import { eventually } from "./support/browsers.js";
import { draw } from "./support/drawing.js";
import { png } from "./support/encoding.js";
import { Host, isData, STRICT_POLICY } from "./support/host.js";
import { build, DETAIL, samplePictures, write } from "./support/site.js";
import { serve } from "./support/visitor.js";

const DOCUMENTED_POLICY = `${STRICT_POLICY} https:; connect-src 'self' https:`;

const site = build("sample", samplePictures());
const { host, visit } = await serve(site);
const five = write("five.png", draw(5));

for (const [name, policy] of Object.entries({
  documented: DOCUMENTED_POLICY,
  strictest: STRICT_POLICY,
})) {
  test(`nothing that the page does breaks the ${name} policy`, async () => {
    host.policy = policy;
    const visitor = await visit();
    const { page } = visitor;
    await page.addInitScript(() => {
      window.broken = [];
      addEventListener("securitypolicyviolation", (event) =>
        window.broken.push(event.violatedDirective),
      );
    });
    await page.reload();
    await visitor.drop({ files: [five] });
    await visitor.drawBox(DETAIL);
    await visitor.sees("Found in 1 picture.");
    await visitor.pick("cloth/5.png");
    await visitor.dialog.getByRole("checkbox", { name: "Heat map" }).check();
    await visitor.dialog.getByRole("img", { name: "Heat map" }).waitFor();
    assert.deepEqual(await page.evaluate(() => window.broken), []);
  });
}

const BLOCKS = {
  WebAssembly: ["default-src 'self'", /could not start.*WebAssembly/],
  workers: [`${STRICT_POLICY}; worker-src 'none'`, /could not start.*Content-Security-Policy/],
  scripts: ["default-src 'self'; script-src 'none'", /nothing\s+blocks its scripts/],
};
for (const [name, [policy, message]] of Object.entries(BLOCKS)) {
  test(`a policy that blocks ${name} gets a message, not an endless wait`, async () => {
    host.policy = policy;
    const visitor = await visit();
    await visitor.sees(name === "scripts" ? message : /could not start.*missing or blocked/);
    if (name !== "scripts") await visitor.logs(message);
  });
}

test("opened as a file, the page says to run patchfind serve", async () => {
  const visitor = await visit(pathToFileURL(join(site, "index.html")).href);
  await visitor.sees("patchfind serve");
  assert.equal(await visitor.page.locator("patch-find").count(), 0);
});

const HARMS = {
  "with a flipped bit": [(bytes) => bytes.with(-1, bytes.at(-1) ^ 1), /damaged/],
  "that is cut short": [(bytes) => bytes.subarray(0, -1), /damaged/],
  "with more after its end": [(bytes) => Buffer.concat([bytes, bytes]), /damaged/],
  "that is answered with index.html": [() => undefined, /damaged or missing/],
  "whose connection breaks": [() => null, /cannot load/],
};
for (const [name, [harm, message]] of Object.entries(HARMS)) {
  test(`a data file ${name} is reported, never searched, and can be tried again`, async () => {
    const visitor = await visit();
    await visitor.tile("cloth/1.png").waitFor();
    host.alter = (path, bytes) => (isData(path) ? harm(bytes) : bytes);
    await visitor.drop({ files: [five] });
    const told = /damaged/.test(message.source) ? "is damaged or missing" : "cannot be reached";
    await visitor.page.getByRole("alert").getByText(told).waitFor();
    await visitor.logs(message);
    assert.doesNotMatch(await visitor.page.locator(".root").innerText(), /\.bin|data\//);
    assert.deepEqual(await visitor.paths(), []);
    host.reset();
    await visitor.button("Try again").click();
    await visitor.seesFirst("cloth/5.png");
  });
}

test("an index of another format version says so", async () => {
  host.alter = (path, bytes) =>
    path.includes("index.json") ? JSON.stringify({ ...JSON.parse(bytes), format: 999 }) : bytes;
  const visitor = await visit();
  await visitor.sees("of different versions");
  await visitor.logs(/format version 999.*build the site again/);
});

test("a missing manifest says so, and can be tried again", async () => {
  host.alter = (path, bytes) => (path.includes("index.json") ? undefined : bytes);
  const visitor = await visit();
  await visitor.sees("is damaged or missing");
  await visitor.logs(/index\.json is damaged or missing/);
  host.reset();
  await visitor.button("Try again").click();
  await visitor.sees("13 pictures");
});

test("a picture hosted elsewhere is shown from there, and searched without reading it", async (t) => {
  const elsewhere = await Host.start(site);
  t.after(() => elsewhere.stop());
  elsewhere.alter = () => png(draw(3));
  const metadata = write("hosted.csv", `path,image\ncloth/3.png,${elsewhere.url}3.png\n`);
  const { origin } = new URL(elsewhere.url);
  host.folder = build("hosted", samplePictures(), "--metadata", metadata);
  host.policy = `${STRICT_POLICY} ${origin}`;
  const visitor = await visit("patchfind/icon.svg");
  visitor.origins.push(origin);
  await visitor.page.goto(`${host.url}#like=cloth/3.png&box=${DETAIL}`);
  await visitor.sees("Found in 1 other picture.");
  await visitor.page.locator(".stage img").evaluate((image) => image.decode());
  assert.deepEqual(new Set(elsewhere.requests), new Set(["3.png"]));
});

test("the page works where the host serves its folder without the last slash", async () => {
  const allowance = readFileSync(new URL("../../docs/hosting.md", import.meta.url), "utf8").match(
    /'sha256-.+?'/,
  );
  host.policy = STRICT_POLICY.replace("script-src", `script-src ${allowance}`);
  const address = host.url.slice(0, -1);
  const visitor = await visit(`${address}#like=cloth/3.png`);
  const { page } = visitor;
  await visitor.seesFirst("cloth/3.png");
  await visitor.tile("cloth/3.png").locator(".loaded").waitFor();
  await eventually(async () =>
    assert.equal(await page.evaluate(() => getComputedStyle(document.body).marginTop), "0px"),
  );
  await page.getByRole("heading", { level: 1 }).getByRole("link").click();
  await visitor.pick("cloth/1.png");
  assert.equal(page.url(), `${address}#like=cloth/1.png`);
});
