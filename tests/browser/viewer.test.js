// Looking closely: zoom, a box around a small mark, and the other pictures of an item.

import assert from "node:assert/strict";
import { test } from "node:test";

import { eventually } from "./support/browsers.js";
import { crop, draw, overlap, paste, poster } from "./support/drawing.js";
import { build, samplePictures, write } from "./support/site.js";
import { PHONE, serve } from "./support/visitor.js";

const MARK = [210, 140, 56, 48];
const mark = crop(poster(1), [100, 100, 56, 48]);
const pictures = {
  ...samplePictures(6),
  "back.png": paste(draw(20), mark, 210, 140),
  "other.png": paste(draw(21), mark, 30, 40),
};
const metadata = write(
  "items.csv",
  "path,title,url\ncloth/1.png,Card,card.html\nback.png,Card,card.html\n",
);
const { host, visit } = await serve(build("cards", pictures, "--metadata", metadata));

const frameOf = ({ dialog }) => dialog.locator(".loupe .frame").boundingBox();

/** Where a pixel of the picture is on the screen. */
async function placeOf(visitor, [x, y]) {
  const frame = await frameOf(visitor);
  return { x: frame.x + (x / 320) * frame.width, y: frame.y + (y / 240) * frame.height };
}

function assertNear(place, other) {
  assert(Math.hypot(place.x - other.x, place.y - other.y) < 4, JSON.stringify([place, other]));
}

test("the back of a card is beside its front, and a mark on it can be zoomed into and sought", async () => {
  const visitor = await visit("#like=cloth/1.png&open=cloth/1.png");
  const { dialog, page } = visitor;
  await visitor.button("Card, back.png").click();
  await visitor.sees("Another picture of this item");

  const [whole, middle] = [await frameOf(visitor), await placeOf(visitor, [238, 164])];
  await page.mouse.move(middle.x, middle.y);
  await page.mouse.wheel(0, -300);
  await eventually(async () =>
    assert.equal(Math.round((await frameOf(visitor)).width / whole.width), 2),
  );
  assertNear(await placeOf(visitor, [238, 164]), middle);

  await page.mouse.down();
  await page.mouse.move(middle.x - 80, middle.y - 50, { steps: 3 });
  await page.mouse.up();
  assertNear(await placeOf(visitor, [238, 164]), { x: middle.x - 80, y: middle.y - 50 });

  await visitor.button("Draw a box", dialog).click();
  for (const [edges, corner] of [
    ["nw", [210, 140]],
    ["se", [266, 188]],
  ]) {
    const [box, to] = [
      await dialog.getByRole("application").boundingBox(),
      await placeOf(visitor, corner),
    ];
    const reach = edges === "se" ? 1 : 0;
    await page.mouse.move(box.x + reach * box.width, box.y + reach * box.height);
    await page.mouse.down();
    await page.mouse.move(to.x, to.y, { steps: 3 });
    await page.mouse.up();
  }
  await visitor.button("Search for this detail").click();
  await visitor.sees("Found in 1 other picture.");
  await visitor.seesFirst("back.png", "other.png");
  assert(overlap(await visitor.rectOf(visitor.searchBox), MARK) > 0.9);
});

test("a picture with no other of its item has no row of them", async () => {
  const visitor = await visit("#like=cloth/1.png&open=cloth/1.png");
  const views = visitor.dialog.getByRole("list", { name: "Pictures of this item" });
  await views.waitFor();
  await visitor.page.goto(`${host.url}#like=cloth/3.png&open=cloth/3.png`);
  await views.waitFor({ state: "hidden" });
});

test("keys zoom and pan, and the next result is whole again", async () => {
  const visitor = await visit("#like=cloth/3.png&open=cloth/3.png");
  const { dialog } = visitor;
  const picture = dialog.getByRole("group", { name: "Picture." });
  const whole = await frameOf(visitor);
  await picture.press("+");
  const zoomed = await frameOf(visitor);
  await picture.press("ArrowRight");
  assert(zoomed.width > 1.9 * whole.width && (await frameOf(visitor)).x < zoomed.x - 50);
  assert.equal(await dialog.getByRole("heading").innerText(), "3.png");
  await visitor.button("Next result").click();
  assert((await frameOf(visitor)).width <= whole.width);
});

test("two fingers zoom into the visitor's own picture, which is then sharper", async () => {
  const visitor = await visit("", PHONE);
  const { dialog } = visitor;
  await visitor.drop({
    files: [write("large.png", paste(poster(9, 1280, 960), pictures["back.png"], 480, 360))],
  });
  await visitor.button("Enlarge").tap();
  await eventually(async () =>
    assert.equal(await dialog.locator("img").evaluate((it) => it.naturalWidth), 1280),
  );

  const [whole, { x, y }] = [await frameOf(visitor), await placeOf(visitor, [160, 120])];
  const apart = (by) => [
    { x: x - by, y, id: 0 },
    { x: x + by, y, id: 1 },
  ];
  const moves = [40, 60, 90].map((by) => ["touchMove", ...apart(by)]);
  await visitor.touch(["touchStart", ...apart(30)], ...moves, ["touchEnd"]);
  await eventually(async () =>
    assert.equal(Math.round((await frameOf(visitor)).width / whole.width), 3),
  );
  assert(await dialog.getByRole("application").isHidden());

  await visitor.button("Draw a box", dialog).tap();
  await visitor.button("Search for this detail").tap();
  await dialog.waitFor({ state: "hidden" });
  await visitor.sees("Found in");
  await visitor.seesFirst("back.png");
});
