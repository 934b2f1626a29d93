// Steering a search: feedback, the slider, turned copies and the other methods.

import assert from "node:assert/strict";
import { test } from "node:test";

import { draw, mirror } from "./support/drawing.js";
import { build, DETAIL, samplePictures, write } from "./support/site.js";
import { PHONE, serve } from "./support/visitor.js";

const { host, visit } = await serve(build("sample", samplePictures()));
const one = { path: "cloth/1.png" };

test("more and less like this change the ranking, and can be taken back", async () => {
  const visitor = await visit("#like=cloth/1.png");
  const plain = await visitor.seesResultsOf([one]);
  const [disliked, liked] = [plain[1], plain[7]];
  await visitor.button("More like this", visitor.tile(liked)).click();
  const more = await visitor.seesResultsOf([one, { path: liked }]);
  assert(more.indexOf(liked) < 7);

  await visitor.button(`Remove ${liked.split("/").at(-1)}`).click();
  await visitor.seesFirst(...plain);
  await visitor.button("Less like this", visitor.tile(disliked)).click();
  const less = await visitor.seesResultsOf([one, { path: disliked, negative: true }]);
  assert.notEqual(less[1], disliked);
});

test("the slider weighs colour against texture", async () => {
  const visitor = await visit("#like=cloth/1.png", {
    ...PHONE,
    viewport: { width: 390, height: 1400 },
  });
  await visitor.button("Options").tap();
  const slider = visitor.page.getByRole("slider", { name: "Colour or texture" });
  await slider.press("Home");
  const byColour = await visitor.seesResultsOf([one], { texture: 0 });
  await slider.press("End");
  assert.notDeepEqual(await visitor.seesResultsOf([one], { texture: 1 }), byColour);
});

test("a mirrored copy is found once that is asked for", async () => {
  const visitor = await visit();
  await visitor.drop({ files: [write("mirrored.png", mirror(draw(5)))] });
  await visitor.drawBox(DETAIL);
  await visitor.sees("Nothing was found.");
  await visitor.page.getByLabel("mirrored or turned").check();
  await visitor.sees("Found in 1 picture.");
  await visitor.seesFirst("cloth/5.png");
});

test("the papers' methods are in a menu, in plain words", async () => {
  const visitor = await visit("#like=cloth/1.png");
  await visitor.page.getByText("Other ways to search").click();
  const methods = {
    "Texture, block by block": "blocks",
    "Overall pattern": "global:bof-lbp",
    "Texture in a sliding window": "primitive",
  };
  for (const [label, method] of Object.entries(methods)) {
    await visitor.radio(label).check();
    await visitor.seesResultsOf([one], { method });
    assert(await visitor.page.getByRole("slider").isHidden());
  }
});

test("a site with one method searches with it, and offers no choice", async () => {
  host.folder = build("plain", samplePictures(), "--method", "blocks");
  const visitor = await visit("#like=cloth/3.png");
  await visitor.seesFirst("cloth/3.png");
  await visitor.drawBox(DETAIL);
  await visitor.seesResultsOf([
    { path: "cloth/3.png", region: await visitor.rectOf(visitor.searchBox) },
  ]);
  assert.equal(await visitor.page.getByRole("radio").count(), 0);
});

test("a large download shows its size, and waits for consent once", async () => {
  host.alterIndex((index) => ({
    methods: index.methods.map((method) => ({
      ...method,
      searchBytes: method.name === "detail" ? 160e6 : 1000,
    })),
  }));
  const visitor = await visit("#like=cloth/3.png");
  await visitor.seesFirst("cloth/3.png");
  await visitor.page.getByText("Other ways to search").click();
  await visitor.sees("Downloads about 160 MB");
  await visitor.drawBox(DETAIL);
  await visitor.sees("This search downloads about 160 MB");
  assert(!host.hasServed("detail", "coarse") && !host.hasServed("detail", "fine"));

  await visitor.button("Download and search").click();
  await visitor.sees("Found in 1 other picture.");
  assert(host.hasServed("detail", "coarse") && host.hasServed("detail", "fine"));
  await visitor.drawBox([200, 100, 110, 130]);
  await visitor.sees("Nothing else was found.");
});

test("the page offers a method that it has never heard of, as the method describes itself", async () => {
  host.alterIndex((index) => ({
    methods: index.methods.map((method) =>
      method.name === "primitive" ? { ...method, name: "novel", label: "By its aura" } : method,
    ),
    search: (query, options) =>
      index.search(query, { ...options, method: options.method.replace("novel", "primitive") }),
  }));
  const visitor = await visit("#like=cloth/3.png&method=novel");
  await visitor.seesFirst("cloth/3.png");
  await visitor.page.getByText("Other ways to search").click();
  assert(await visitor.radio("By its aura").isChecked());
});
