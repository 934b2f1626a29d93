// Titles, links and tags; filters; the opened result; long lists.

import assert from "node:assert/strict";
import { test } from "node:test";

import { eventually } from "./support/browsers.js";
import { draw, overlap } from "./support/drawing.js";
import { build, DETAIL, DETAIL_IN_QUILT, samplePictures, scraps, write } from "./support/site.js";
import { PHONE, serve } from "./support/visitor.js";

const ODD_NAMES = ["a#b?c.png", "100%28.png", "<b>bold & 'it\".png", "cafe\u0301: x+y.png"];
const metadata = `path,title,url,tags
quilt.png,<img src=x> Harbour quilt,shop/quilt.html,sewn
cloth/3.png,Harbour cloth,,sewn
tiles/2.png,Star tile,https://shop.example/star,glazed
tiles/4.png,Star tile from the side,https://shop.example/star,glazed
`;
const pictures = samplePictures();
for (const [at, name] of ODD_NAMES.entries()) pictures[`odd/${name}`] = draw(50 + at);
const { host, visit } = await serve(
  build("shop", pictures, "--metadata", write("items.csv", metadata)),
);

function seesOnly(visitor, ...paths) {
  return eventually(async () => assert.deepEqual((await visitor.paths()).sort(), paths));
}

for (const [view, address] of Object.entries({ gallery: "", results: "#like=cloth/1.png" })) {
  test(`words, folder and tag filter the ${view}`, async () => {
    const visitor = await visit(address);
    const { page } = visitor;
    await page.getByRole("searchbox").fill("HARBOUR");
    await seesOnly(visitor, "cloth/3.png", "quilt.png");
    await page.getByRole("combobox", { name: "Folder" }).selectOption("cloth");
    await seesOnly(visitor, "cloth/3.png");
    await page.getByRole("combobox", { name: "Tag" }).selectOption("glazed");
    await visitor.sees("No picture passes the filter");
    await visitor.button("Clear the filter").click();
    await visitor.tile("cloth/5.png").waitFor();
    assert.equal(await page.getByRole("searchbox").inputValue(), "");
  });
}

test("results that share a link collapse into the best of them", async () => {
  const visitor = await visit("#tag=glazed");
  await seesOnly(visitor, "tiles/2.png", "tiles/4.png");
  await visitor.page.goto(`${host.url}#like=tiles/4.png&tag=glazed`);
  await seesOnly(visitor, "tiles/4.png");
});

test("an opened result shows the query, its box, a heat map, its title and its link", async () => {
  const visitor = await visit(`#like=cloth/3.png&box=${DETAIL}`);
  const { dialog, page } = visitor;
  // A rough result can be opened too, and has no verdict yet.
  await visitor.sees("Found in 1 other picture.");
  await visitor.pick("quilt.png");
  assert.equal(await dialog.getByRole("heading").innerText(), "<img src=x> Harbour quilt");
  assert.equal(await dialog.getByRole("link").getAttribute("href"), `${host.url}shop/quilt.html`);
  assert(await dialog.getByText("Found", { exact: true }).isVisible());
  assert.deepEqual(await visitor.rectOf(dialog.locator(".query .box")), DETAIL);
  assert(
    overlap(await visitor.rectOf(dialog.locator(".match .outline .line")), DETAIL_IN_QUILT) > 0.6,
  );

  const heat = dialog.getByRole("img", { name: "Heat map" });
  const asking = dialog.getByRole("checkbox", { name: "Heat map" });
  await asking.waitFor();
  assert(await heat.isHidden(), "the heat map is off until it is asked for");
  await asking.check();
  const [onDetail, farAway] = await heat.evaluate((canvas) =>
    [
      [0.72, 0.67],
      [0.2, 0.2],
    ].map(([x, y]) => {
      const cell = canvas.getContext("2d").getImageData(x * canvas.width, y * canvas.height, 1, 1);
      return cell.data[3];
    }),
  );
  assert(onDetail < farAway, "the detail is shaded less than the rest");
  await asking.uncheck();
  assert(await heat.isHidden());

  await page.keyboard.press("ArrowLeft");
  assert.equal(await dialog.getByRole("heading").innerText(), "Harbour cloth");
  await page.keyboard.press("Escape");
  await dialog.waitFor({ state: "hidden" });
});

test("odd file names are shown as text, and their pictures and links work", async () => {
  const visitor = await visit("#folder=odd");
  const { page } = visitor;
  await visitor.sees("4 of 17 pictures");
  await eventually(async () => {
    const captions = await page.locator(".caption:visible").allInnerTexts();
    assert.deepEqual(
      captions.map((name) => name.normalize()).sort(),
      ODD_NAMES.map((name) => name.normalize()).sort(),
    );
  });
  for (const path of await visitor.paths()) {
    await page.goto(`${host.url}#folder=odd`);
    await visitor
      .tile(path)
      .locator("img")
      .evaluate((image) => image.decode());
    await visitor.pick(path);
    await page.reload();
    await visitor.seesFirst(path);
  }
});

test("more results load on scroll, to the end of the collection", async () => {
  host.folder = build("scraps", scraps(150), "--method", "global:lbp");
  const { page } = await visit("#like=0.png");
  assert.equal(await page.locator(".results li").first().getAttribute("aria-setsize"), "60");
  await eventually(async () => {
    await page.mouse.wheel(0, 5000);
    assert(await page.locator(".results li[aria-posinset='150']").isVisible());
  });
});

test("a gallery of 100,000 holds a screenful of tiles, and reaches its end", async () => {
  host.alterIndex(async (index) => {
    const [count, [item]] = [100_000, (await index.list()).items];
    const list = async ({ offset = 0, limit }) => {
      const length = Math.min(limit, count - offset);
      const items = Array.from({ length }, (_, at) => ({ ...item, path: `${offset + at}.png` }));
      return { total: count, items };
    };
    return { count, list };
  });
  const visitor = await visit("", PHONE);
  const { page } = visitor;
  await visitor.sees("100,000 pictures");
  await page.evaluate(() => scrollTo(0, document.documentElement.scrollHeight / 2));
  await visitor.tile("50000.png").waitFor();
  assert((await visitor.paths()).length < 50);
  await visitor.tile("50000.png").getByRole("button").press("End");
  await visitor.tile("99999.png").locator(":focus").waitFor();
  const { y } = await visitor.tile("99999.png").boundingBox();
  assert(y > 0 && y < PHONE.viewport.height);
});
