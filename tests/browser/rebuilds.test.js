// A tab that stays open while its site is built again.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { eventually } from "./support/browsers.js";
import { draw } from "./support/drawing.js";
import { build, samplePictures, write } from "./support/site.js";
import { serve } from "./support/visitor.js";

const site = build("sample", samplePictures());
const { host, visit } = await serve(site);
const rebuilt = build("rebuilt", { "a.png": draw(20), "new/five.png": draw(5), "z.png": draw(21) });
const five = write("five.png", draw(5));

const returnToTab = (visitor) => visitor.page.evaluate(() => dispatchEvent(new Event("focus")));

test("a search whose data has gone runs on the new collection", async () => {
  const visitor = await visit();
  await visitor.sees("13 pictures");
  host.folder = rebuilt;
  await visitor.drop({ files: [five] });
  await visitor.seesFirst("new/five.png");
  assert.equal((await visitor.paths()).length, 3);
  await visitor.button("All pictures").click();
  await visitor.sees(/^3 pictures/);
  await visitor
    .tile("z.png")
    .locator("img")
    .evaluate((image) => image.decode());
});

test("so does a search whose data was all at hand", async () => {
  const visitor = await visit();
  await visitor.drop({ files: [five] });
  await visitor.seesFirst("cloth/5.png");
  host.folder = rebuilt;
  await visitor.drop({ files: [write("again.png", draw(5))] });
  await visitor.seesFirst("new/five.png");
  assert.equal((await visitor.paths()).length, 3);
});

test("the gallery drops deleted pictures when the visitor returns to the tab", async () => {
  const visitor = await visit();
  await visitor.tile("cloth/1.png").waitFor();
  host.folder = rebuilt;
  await returnToTab(visitor);
  await eventually(async () => {
    assert.deepEqual(await visitor.paths(), ["a.png", "new/five.png", "z.png"]);
  });
});

test("a search for a picture that has been deleted ends, and says why", async () => {
  const visitor = await visit("#like=cloth/1.png");
  await visitor.seesFirst("cloth/1.png");
  host.folder = rebuilt;
  await returnToTab(visitor);
  await visitor.sees("A picture in this search is no longer in the collection.");
  await visitor.sees(/^3 pictures/);
  assert.equal(await visitor.tile("cloth/1.png").count(), 0);
});

test("what the browser kept of the old build is deleted", async () => {
  const visitor = await visit("#like=cloth/1.png");
  await visitor.seesFirst("cloth/1.png");
  const before = await visitor.keptPieces();
  assert(before.length > 0);
  host.folder = rebuilt;
  await returnToTab(visitor);
  await visitor.sees(/^3 pictures/);
  await eventually(async () => {
    const stale = (await visitor.keptPieces()).filter((url) => before.includes(url));
    assert.deepEqual(stale, []);
  });
});

const staleManifest = readFileSync(join(site, "patchfind/index.json"));
const fromStaleCache = (path, bytes) => (path.endsWith("index.json") ? staleManifest : bytes);

test("a stale manifest in a cache does not take a tab back to the old build", async () => {
  host.folder = rebuilt;
  const visitor = await visit();
  await visitor.sees(/^3 pictures/);
  host.alter = fromStaleCache;
  host.requests = [];
  await returnToTab(visitor);
  await eventually(() => assert(host.requests.length > 1));
  await visitor.drop({ files: [five] });
  await visitor.seesFirst("new/five.png");
});

test("nor does it keep a new visitor from the new build", async () => {
  host.folder = rebuilt;
  host.alter = fromStaleCache;
  await (await visit()).sees(/^3 pictures/);
});

test("a tab goes on with what it has while the host is down", async () => {
  const visitor = await visit();
  await visitor.drop({ files: [five] });
  await visitor.seesFirst("cloth/5.png");
  host.alter = (path, bytes) => (path.includes("index.json") ? null : bytes);
  await returnToTab(visitor);
  await visitor.drop({ files: [write("seven.png", draw(7))] });
  await visitor.seesFirst("cloth/7.png");
});
