// Drawing, moving and resizing a box, and what is found with it.

import assert from "node:assert/strict";
import { test } from "node:test";

import { eventually } from "./support/browsers.js";
import { draw, HEIGHT, overlap, WIDTH } from "./support/drawing.js";
import { build, DETAIL, DETAIL_IN_QUILT, samplePictures, write } from "./support/site.js";
import { filesOfTable } from "./support/tables.js";
import { PHONE, serve } from "./support/visitor.js";

const { host, visit } = await serve(build("sample", samplePictures()));

function seesBox(visitor, expected) {
  return eventually(async () => {
    const rect = await visitor.rectOf(visitor.searchBox);
    assert(
      rect.every((value, at) => Math.abs(value - expected[at]) <= 2),
      `${rect} is not ${expected}`,
    );
  });
}

function seesFound(visitor, ...paths) {
  return eventually(async () => {
    assert.deepEqual((await visitor.paths("Found")).sort(), paths);
  });
}

test("a box drawn with the mouse finds and outlines the detail", async () => {
  const visitor = await visit();
  await visitor.drop({ files: [write("three.png", draw(3))] });
  await seesFound(visitor, "cloth/3.png");

  await visitor.drawBox(DETAIL);
  await seesBox(visitor, DETAIL);
  await seesFound(visitor, "cloth/3.png", "quilt.png");
  await visitor.sees("Found in 2 pictures.");
  assert((await visitor.paths("Looks similar")).length > 0);
  await eventually(async () => {
    const outline = await visitor.rectOf(visitor.tile("quilt.png").locator(".outline .line"));
    assert(overlap(outline, DETAIL_IN_QUILT) > 0.6, `${outline}`);
  });

  await visitor.button("Remove box").click();
  await seesFound(visitor, "cloth/3.png");
});

test("the mouse moves and resizes a box, which stays on the picture", async () => {
  const visitor = await visit(`#like=cloth/3.png&box=${DETAIL}`);
  await visitor.drag([100, 80], [130, 100]);
  await seesBox(visitor, [70, 50, 140, 120]);
  await visitor.drag([70, 50], [50, 20]);
  await seesBox(visitor, [50, 20, 160, 150]);
  await visitor.drag([210, 90], [WIDTH + 60, 200]);
  await seesBox(visitor, [50, 20, WIDTH - 50, 150]);
  await visitor.drag([100, 80], [100, HEIGHT + 60]);
  await seesBox(visitor, [50, HEIGHT - 150, WIDTH - 50, 150]);
});

test("a finger draws, moves and resizes a box without scrolling the page", async () => {
  const visitor = await visit("#like=cloth/3.png", PHONE);
  await visitor.swipe([200, 200], [100, 100]);
  await seesBox(visitor, [100, 100, 100, 100]);
  await visitor.swipe([150, 150], [90, 80]);
  await seesBox(visitor, [40, 30, 100, 100]);
  await visitor.swipe([140, 130], [180, 150]);
  await seesBox(visitor, DETAIL);
  await seesFound(visitor, "cloth/3.png", "quilt.png");
  assert.equal(await visitor.page.evaluate(() => scrollY), 0);
});

test("the keyboard draws, moves, resizes and removes a box", async () => {
  const visitor = await visit("#like=cloth/3.png");
  const { keyboard } = visitor.page;
  await visitor.button("Draw a box").press("Enter");
  await seesBox(visitor, [96, 72, 128, 96]);
  for (const key of ["ArrowLeft", "ArrowLeft", "ArrowUp", "Shift+ArrowDown"])
    await keyboard.press(key);
  await seesBox(visitor, [82, 65, 128, 103]);
  await visitor.seesResultsOf([{ path: "cloth/3.png", region: [82, 65, 128, 103] }]);
  await keyboard.press("Delete");
  await visitor.searchBox.waitFor({ state: "hidden" });
  await keyboard.press("Enter");
  await visitor.searchBox.waitFor();
});

test("results follow a box that is still held", async () => {
  const visitor = await visit("#like=quilt.png");
  await visitor.drawBox(DETAIL_IN_QUILT, { release: false });
  await seesFound(visitor, "cloth/3.png", "quilt.png");
  const { x, y } = await visitor.onScreen([20, 10]);
  await visitor.page.mouse.move(x, y);
  await seesFound(visitor, "quilt.png");
});

test("a stale search is cancelled, and its late answer is not shown", async () => {
  host.alterIndex((index) => ({
    async search(query, options) {
      const results = await index.search(query, options);
      if (query[0].region) await new Promise((answer) => (window.stale = { answer, ...options }));
      return results;
    },
  }));
  const visitor = await visit(`#like=cloth/3.png&box=${DETAIL}`);
  const { page } = visitor;
  await eventually(async () => assert(await page.evaluate(() => "stale" in window)));
  await visitor.button("Remove box").click();
  await visitor.seesFirst("cloth/3.png");
  assert(await page.evaluate(() => window.stale.signal.aborted));
  await page.evaluate(() => window.stale.answer());
  assert.deepEqual(await visitor.paths("Found"), []);
});

test("the page says when it has found nothing, and not that there is nothing", async () => {
  const visitor = await visit(`#like=cloth/5.png&box=${DETAIL}`);
  await visitor.sees("Nothing else was found.");
  await visitor.drop({ files: [write("stranger.png", draw(77))] });
  await visitor.sees("stranger.png");
  await visitor.drawBox(DETAIL);
  await visitor.sees("Nothing was found.");
  assert((await visitor.paths("Looks similar")).length > 0);
});

test("a box too small to search is refused", async () => {
  const visitor = await visit("#like=cloth/3.png&box=10,10,2,2");
  await visitor.sees("The box is too small. Make it larger");
  await visitor.logs(/too small.*smallest/);
  await visitor.drawBox([100, 80, 140, 120]);
  await visitor.seesFirst("cloth/3.png");
});

test("two boxes on one picture form one query", async () => {
  const visitor = await visit(`#like=quilt.png&box=${DETAIL_IN_QUILT}`);
  await visitor.button("Add a box").click();
  await seesBox(visitor, [0, 0, 128, 96]);
  await visitor.seesResultsOf([
    { path: "quilt.png", region: DETAIL_IN_QUILT },
    { path: "quilt.png", region: [0, 0, 128, 96] },
  ]);
  await visitor.drag([230, 160], [220, 150]);
  await seesBox(visitor, [150, 90, 140, 120]);
  await visitor.button("Remove box").click();
  await seesBox(visitor, [0, 0, 128, 96]);
});

test("one method runs alone when it is chosen, until the usual search is again", async () => {
  const visitor = await visit("#like=cloth/3.png");
  await visitor.page.getByText("Other ways to search").click();
  await visitor.radio("Overall look").check();
  await visitor.sees("The most alike come first.");
  await visitor.radio("The usual search").check();
  await visitor.sees("Nothing else was found.");
  await seesFound(visitor);
});

test("rough results show while the finer data is still on its way", async () => {
  const visitor = await visit("#like=cloth/3.png");
  await visitor.seesFirst("cloth/3.png");
  const finer = filesOfTable(host.folder, "detail", "fine");
  const release = host.hold((path) => finer.includes(path));

  await visitor.drawBox(DETAIL);
  await visitor.tile("quilt.png").locator(".box, .outline").waitFor();
  assert(await visitor.page.locator(".lists[aria-busy=true]").isVisible());
  release();
  await visitor.sees("Found in 1 other picture.");
});
