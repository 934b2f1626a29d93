// Back, forward, and searches as links.

import assert from "node:assert/strict";
import { test } from "node:test";

import { eventually } from "./support/browsers.js";
import { draw } from "./support/drawing.js";
import { build, DETAIL, samplePictures, write } from "./support/site.js";
import { PHONE, serve } from "./support/visitor.js";

const { host, visit } = await serve(build("sample", samplePictures()));

test("back and forward retrace a search, a box and an opened result", async () => {
  const visitor = await visit();
  const { page, dialog, searchBox } = visitor;
  await visitor.pick("cloth/3.png");
  await visitor.drawBox(DETAIL);
  await visitor.sees("Found in 1 other picture.");
  await visitor.pick("quilt.png");
  await dialog.waitFor();

  await page.goBack();
  await dialog.waitFor({ state: "hidden" });
  await page.goBack();
  await searchBox.waitFor({ state: "hidden" });
  await page.goBack();
  await visitor.sees("Search with a picture");
  await page.goForward();
  await page.goForward();
  await visitor.sees("Found in 1 other picture.");
});

test("back does not reopen a result that was closed", async () => {
  const visitor = await visit();
  await visitor.pick("cloth/3.png");
  await visitor.seesFirst("cloth/3.png");
  await visitor.pick("cloth/3.png");
  await visitor.button("Next result").click();
  await visitor.button("Close").click();
  await visitor.page.waitForURL(`${host.url}#like=cloth/3.png`);
  await visitor.page.goBack();
  await visitor.sees("Search with a picture");
});

test("back returns to the same place in the gallery", async () => {
  const visitor = await visit("", PHONE);
  const offset = () => visitor.page.evaluate(() => scrollY);
  await visitor.sees("13 pictures");
  await visitor.page.evaluate(() => scrollTo(0, 600));
  await visitor.tile("tiles/0.png").scrollIntoViewIfNeeded();
  const before = await offset();
  await visitor.pick("tiles/0.png");
  await visitor.seesFirst("tiles/0.png");
  assert.equal(await offset(), 0);
  await visitor.page.goBack();
  await eventually(async () => assert.equal(await offset(), before));
});

test("back returns to the visitor's own picture, which no link reveals", async () => {
  const visitor = await visit();
  await visitor.drop({ files: [write("five.png", draw(5))] });
  await visitor.seesFirst("cloth/5.png");
  assert.equal(visitor.page.url(), host.url);
  assert(await visitor.button("Copy a link to this search").isHidden());
  await visitor.button("All pictures").click();
  await visitor.page.goBack();
  await visitor.seesFirst("cloth/5.png");
});

test("a copied link shows another visitor the same search", async () => {
  const first = await visit("#like=cloth/3.png");
  const { page } = first;
  await first.drawBox(DETAIL);
  await first.sees("Found in 1 other picture.");
  await page.getByRole("slider").press("ArrowRight");
  await page.getByLabel("mirrored or turned").check();
  await page.getByRole("combobox", { name: "Folder" }).selectOption("cloth");
  await first.button("Less like this", first.tile("cloth/5.png")).click();
  await first.seesFirst("cloth/3.png");
  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await first.button("Copy a link to this search").click();
  await first.sees("Link copied");

  const second = await visit(await page.evaluate(() => navigator.clipboard.readText()));
  await second.seesFirst(...(await first.paths()));
  assert.deepEqual(await second.rectOf(second.searchBox), await first.rectOf(first.searchBox));
  assert.equal(await second.page.getByRole("slider").inputValue(), "0.55");
  assert(await second.page.getByLabel("mirrored or turned").isChecked());
  assert(await second.button("Less like a detail of 5.png").isVisible());
});

test("a link can open a result", async () => {
  const visitor = await visit("#like=cloth/3.png&open=tiles/8.png");
  assert.equal(await visitor.dialog.getByRole("heading").innerText(), "8.png");
  await visitor.button("Close").click();
  await visitor.seesFirst("cloth/3.png");
});

test("a link to a picture that is gone says so, and nonsense in a link is passed over", async () => {
  const visitor = await visit("#like=gone.png");
  await visitor.sees(/link cannot be shown.*not in the collection/);
  await visitor.sees("13 pictures");
  await visitor.page.goto(`${host.url}#like=cloth/3.png&box=1,x&method=magic&texture=9&open=nil`);
  await visitor.seesResultsOf([{ path: "cloth/3.png" }]);
});
