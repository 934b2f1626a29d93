// A catalogue's items, fields and facets, and the credits of a IIIF manifest.

import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import { test } from "node:test";

import { violationsOn } from "./support/audit.js";
import { eventually } from "./support/browsers.js";
import { draw } from "./support/drawing.js";
import { png } from "./support/encoding.js";
import { faultsOfLayout } from "./support/layout.js";
import { build, buildFrom, samplePictures, searchNatively, write } from "./support/site.js";
import { PHONE, serve } from "./support/visitor.js";

const STORY = `<img src=x> Sent from the Straße ${"by the harbour, ".repeat(60)}in May.`;
const catalogue = `id,Front,Back,Title,Place,Decade,Story,Donor
1,1.png,0.png,King’s mill,Łódź,1910s,"${STORY}",Private
2,3.png,2.png,青花瓷盘,Seoul; Busan,1920s,,Private
3,5.png,,Harbour,seoul,1910s,,Private
`;
const options = ["--facet=Place", "--facet=Decade", "--field=Story"];
const site = build("cards", samplePictures(6), "--metadata", write("c.csv", catalogue), ...options);
const { host, visit } = await serve(site);

function seesOnly(visitor, ...paths) {
  return eventually(async () => assert.deepEqual((await visitor.paths()).sort(), paths));
}

test("the module folds words as the command line does, and takes facets", async () => {
  const { page } = await visit();
  const ask = (filter) =>
    page.evaluate(async (filter) => {
      const { open } = await import(new URL("patchfind/patchfind.js", location.href));
      const index = (globalThis.index ??= await open());
      return index.list({ filter }).then(
        ({ items }) => items.map(({ path }) => path),
        ({ kind }) => kind,
      );
    }, filter);
  for (const words of ["LODZ king's", "strasse", "花瓷", "tiles sEoU"]) {
    const expected = searchNatively(site, "--words", words, "--no-collapse");
    assert(expected.length > 0, words);
    assert.deepEqual(
      await ask({ words }),
      expected.map(({ path }) => path),
    );
  }
  assert.deepEqual(await ask({ facets: { Place: "SEOUL", Decade: "1910s" } }), ["cloth/5.png"]);
  assert.deepEqual(await ask({ words: "private" }), []);
  assert.equal(await ask({ facets: "Seoul" }), "query");
});

test("each facet has a menu, whose choice is in the address and in the history", async () => {
  const visitor = await visit();
  const { page } = visitor;
  const menu = (name) => page.getByRole("combobox", { name });
  await menu("Place").selectOption({ label: "Seoul (3)" });
  await menu("Decade").selectOption("1920s");
  await seesOnly(visitor, "cloth/3.png", "tiles/2.png");
  await page.waitForURL(/facet\.Place=Seoul&facet\.Decade=1920s/);
  await page.reload();
  await seesOnly(visitor, "cloth/3.png", "tiles/2.png");
  await page.goBack();
  await seesOnly(visitor, "cloth/3.png", "cloth/5.png", "tiles/2.png");
  assert.equal(await menu("Decade").inputValue(), "");
});

test("an item is one result, and opens with its other pictures and its fields", async () => {
  const visitor = await visit("#like=tiles/0.png", PHONE);
  const { dialog, page } = visitor;
  await visitor.sees("Nothing else was found.");
  await visitor.seesFirst("tiles/0.png");
  assert.equal((await visitor.paths()).length, 5);
  assert.deepEqual(await page.evaluate(faultsOfLayout), []);
  await visitor.pick("tiles/0.png");
  const fields = dialog.getByRole("group", { name: "About this picture" });
  await fields.waitFor();
  assert.deepEqual(await fields.locator("dd").allInnerTexts(), ["Łódź", "1910s", STORY]);
  await dialog.getByRole("button", { name: "King’s mill, cloth/1.png" }).click();
  await visitor.sees("Another picture of this item");
  await fields.waitFor();
  assert.deepEqual(await violationsOn(page), []);
  assert(await visitor.canPress(visitor.button("Search with this", dialog)));
});

test("a required statement stands above the pictures and beside each, as text", async () => {
  const server = createServer(({ url }, response) => response.end(png(draw(Number(url.slice(1))))));
  await once(server.listen(0, "127.0.0.1"), "listening");
  const canvas = (seed) => {
    const body = { type: "Image", id: `http://127.0.0.1:${server.address().port}/${seed}` };
    return { items: [{ items: [{ body }] }] };
  };
  const value = { en: ["<p>Lent by <b>the Archive</b> &lt;i&gt;<img src=x></p>"] };
  const requiredStatement = { label: { en: ["Credit"] }, value };
  const manifest = { type: "Manifest", requiredStatement, items: [0, 1].map(canvas) };
  host.folder = await buildFrom("book", write("book.json", JSON.stringify(manifest)));
  server.close();

  const visitor = await visit();
  await visitor.sees("Lent by the Archive <i>");
  await visitor.pick("0001.jpg");
  await visitor.sees("Credit Lent by the Archive <i>");
  await visitor.seesFirst("0001.jpg");
  await visitor.pick("0002.jpg");
  await visitor.dialog.getByText("Credit Lent by the Archive <i>").waitFor();
});
