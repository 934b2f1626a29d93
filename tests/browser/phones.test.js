// The page under a finger, on small screens.

import assert from "node:assert/strict";
import { test } from "node:test";

import { eventually } from "./support/browsers.js";
import { faultsOfLayout } from "./support/layout.js";
import { build, DETAIL, samplePictures, write } from "./support/site.js";
import { PHONE, serve } from "./support/visitor.js";

const LONG = `Fragment of a hanging, ${"woven in wool and linen, ".repeat(12)}${"Donaudampfschiff".repeat(6)}`;
const rows = ["cloth/3.png", "quilt.png"].map(
  (path, at) => `${path},"${LONG}",${at}.html,"${LONG}"`,
);
const metadata = write(
  "items.csv",
  `path,title,url,tags\n${rows.join("\n")}\ntiles/0.png,,1.html,\n`,
);
const site = build("sample", samplePictures(), "--metadata", metadata, "--title", LONG);
const { host, visit } = await serve(site);

const SCREENS = [
  [320, 568],
  [390, 664],
  [568, 320],
  [844, 390],
];

for (const [width, height] of SCREENS) {
  for (const language of ["en", "de", "fr"]) {
    test(`at ${width}×${height}, in ${language}, results are in sight and every control can be used`, async () => {
      host.alter = (path, bytes) =>
        path === "index.html" ? String(bytes).replace('"en"', `"${language}"`) : bytes;
      const visitor = await visit("", { ...PHONE, viewport: { width, height } });
      const { page } = visitor;
      const check = async (view) => assert.deepEqual(await page.evaluate(faultsOfLayout), [], view);
      await page.locator(".try").first().waitFor();
      await check("start");

      await page.goto(`${host.url}#like=cloth/3.png&box=${DETAIL}`);
      await visitor.seesFirst("cloth/3.png", "quilt.png");
      const tile = await visitor.tile("cloth/3.png").locator(".mat").boundingBox();
      assert(tile.y + tile.height <= height, `the first row ends at ${tile.y + tile.height}`);
      await check("results");

      await page.goto(`${page.url()}&unlike=tiles/8.png`);
      await page.locator(".examples:visible").waitFor();
      await visitor.seesFirst("cloth/3.png");
      if (width < 736) await page.locator(".fold").tap();
      await page.locator("summary").tap();
      await check("options");

      await page.goto(`${page.url()}&open=quilt.png`);
      await page.locator(".views:visible").waitFor();
      await page.locator(".overlays .legend:visible").waitFor();
      await check("opened result");
      const picture = await page.locator(".match .wall .frame").boundingBox();
      assert(
        picture.height >= 120 && picture.y + picture.height <= height,
        JSON.stringify(picture),
      );
    });
  }
}

test("a swipe that starts on the picture or beside it scrolls, and leaves the box", async () => {
  const address = "#like=cloth/3.png&box=20,20,80,80";
  for (const start of [
    [220, 200],
    [-20, 200],
  ]) {
    const visitor = await visit(address, PHONE);
    await visitor.seesFirst("cloth/3.png");
    const { x, y } = await visitor.onScreen(start);
    const moves = [10, 30, 60, 120, 170].map((by) => ["touchMove", { x: x + by / 12, y: y - by }]);
    await visitor.touch(["touchStart", { x, y }], ...moves, ["touchEnd"]);
    await eventually(async () => assert((await visitor.page.evaluate(() => scrollY)) > 50));
    assert.deepEqual(await visitor.rectOf(visitor.searchBox), [20, 20, 80, 80]);
    assert.equal(visitor.page.url(), host.url + address);
  }
});

test("a drag that the system interrupts puts the box back", async () => {
  const visitor = await visit(`#like=cloth/3.png&box=${DETAIL}`, PHONE);
  await visitor.seesFirst("cloth/3.png");
  const [from, to] = [await visitor.onScreen([300, 220]), await visitor.onScreen([220, 190])];
  await visitor.touch(["touchStart", from], ["touchMove", to]);
  await eventually(async () =>
    assert.notDeepEqual(await visitor.rectOf(visitor.searchBox), DETAIL),
  );
  await visitor.touch(["touchCancel"]);
  await visitor.seesResultsOf([{ path: "cloth/3.png", region: DETAIL }], { collapse: true });
  assert.deepEqual(await visitor.rectOf(visitor.searchBox), DETAIL);
});

test("a phone is offered no folder chooser", async () => {
  const visitor = await visit("", PHONE);
  await visitor.button("Take a photo").waitFor();
  assert.equal(await visitor.button("Search my own folder").count(), 0);
});
