// The ways in which a visitor starts a search.

import assert from "node:assert/strict";
import { test } from "node:test";

import { eventually } from "./support/browsers.js";
import { draw } from "./support/drawing.js";
import { png } from "./support/encoding.js";
import { Host, STRICT_POLICY } from "./support/host.js";
import { build, samplePictures, write } from "./support/site.js";
import { PHONE, serve } from "./support/visitor.js";

const site = build("sample", samplePictures(), "--title", "Tiles & <cloth>");
const { host, visit } = await serve(site);
const five = write("five.png", draw(5));
const eight = write("eight.png", draw(8));

test("the first screen says what to do, and its examples search", async () => {
  const visitor = await visit();
  const { page } = visitor;
  await visitor.sees("Drop or paste one anywhere");
  await visitor.sees("13 pictures");
  assert.equal(await page.title(), "Tiles & <cloth>");
  assert.equal(await page.getByRole("heading", { level: 1 }).innerText(), "Tiles & <cloth>");

  await page.getByRole("button", { name: "Find similar" }).first().click();
  await visitor.sees("Your example");
  await visitor.button("All pictures").click();
  await page.getByRole("button", { name: "Find detail" }).first().click();
  await page.getByRole("heading", { name: "Found", exact: true }).waitFor();
  assert(await visitor.searchBox.isVisible());
});

test("a file dropped anywhere finds its picture, and the next replaces it", async () => {
  const visitor = await visit();
  await visitor.drop({ files: [five] });
  await visitor.seesFirst("cloth/5.png");
  await visitor.drop({ files: [eight] });
  await visitor.seesFirst("tiles/8.png");
});

test("a chosen file finds its picture", async () => {
  const visitor = await visit();
  await visitor.choose("Choose a picture", five);
  await visitor.seesFirst("cloth/5.png");
  await visitor.choose("New picture", eight);
  await visitor.seesFirst("tiles/8.png");
});

test("a phone offers its camera, and fits the page to its screen", async () => {
  const visitor = await visit("", PHONE);
  const { page } = visitor;
  const chooser = page.waitForEvent("filechooser");
  await visitor.button("Take a photo").tap();
  assert.equal(await (await chooser).element().getAttribute("capture"), "environment");
  const width = () => page.evaluate(() => document.documentElement.scrollWidth);
  assert.equal(await width(), PHONE.viewport.width);
  await (await chooser).setFiles(eight);
  await visitor.seesFirst("tiles/8.png");
  assert.equal(await width(), PHONE.viewport.width);
});

test("a pasted picture searches while a text box has the focus, and pasted text stays text", async () => {
  const visitor = await visit();
  const { page } = visitor;
  const field = page.getByRole("searchbox");
  await field.click();
  await visitor.copyPicture(png(draw(5)));
  await page.keyboard.press("ControlOrMeta+V");
  await visitor.seesFirst("cloth/5.png");

  await page.evaluate(() => navigator.clipboard.writeText("quilt"));
  await field.press("ControlOrMeta+V");
  await visitor.seesFirst("quilt.png");
});

test("a gallery picture starts a search, and so does a result", async () => {
  const visitor = await visit();
  await visitor.pick("cloth/1.png");
  const [, second] = await visitor.seesResultsOf([{ path: "cloth/1.png" }]);
  await visitor.pick(second);
  await visitor.button("Search with this").click();
  await visitor.seesFirst(second);
});

test("several files, dropped together or added later, form one query", async () => {
  const visitor = await visit();
  const examples = visitor.page.getByRole("list", { name: "In this search" }).getByRole("listitem");
  const leading = (...paths) =>
    eventually(async () => {
      assert.equal(await examples.count(), paths.length);
      assert.deepEqual((await visitor.paths()).slice(0, paths.length).sort(), paths);
    });
  await visitor.drop({ files: [five, eight] });
  await leading("cloth/5.png", "tiles/8.png");
  await visitor.choose("Add a picture", write("two.png", draw(2)));
  await leading("cloth/5.png", "tiles/2.png", "tiles/8.png");
  await visitor.button("Remove five.png").click();
  await leading("tiles/2.png", "tiles/8.png");
});

test("a dragged link is used if the browser may read it", async () => {
  host.alter = (path, bytes) => (path === "linked.png" ? png(draw(5)) : bytes);
  const visitor = await visit();
  await visitor.drop({
    items: [
      { mimeType: "text/uri-list", data: `${host.url}the-page-it-links-to` },
      { mimeType: "text/html", data: `<a href="x"><img src="${host.url}linked.png"></a>` },
    ],
  });
  await visitor.seesFirst("cloth/5.png");
});

test("a link that may not be read says to copy the picture instead", async (t) => {
  const elsewhere = await Host.start(site);
  t.after(() => elsewhere.stop());
  elsewhere.alter = () => png(draw(5));
  const { origin } = new URL(elsewhere.url);
  host.policy = `${STRICT_POLICY}; connect-src 'self' ${origin}`;
  const visitor = await visit();
  visitor.origins.push(origin);
  await visitor.drop({ items: [{ mimeType: "text/uri-list", data: `${elsewhere.url}5.png` }] });
  await visitor.sees("Copy the picture and paste it");
  assert.deepEqual(elsewhere.requests, ["5.png"]);
});

test("a file that is no picture is named, and the search before it stays", async () => {
  const visitor = await visit("#like=cloth/1.png");
  await visitor.drop({ files: [write("<i>notes.jpg", "not a picture")] });
  await visitor.sees(/“<i>notes.jpg” cannot be used\..*Try another picture/);
  await visitor.seesFirst("cloth/1.png");
});

test("a heap of files is refused, with what to do instead", async () => {
  const visitor = await visit();
  await visitor.drop({ files: Array.from({ length: 40 }, (_, at) => write(`heap/${at}.png`, "")) });
  await visitor.sees("drop their folder");
});
