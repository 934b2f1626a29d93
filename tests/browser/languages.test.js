// The page in other languages, and in its owner's words.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";

import { build, DETAIL, samplePictures, write } from "./support/site.js";
import { serve } from "./support/visitor.js";

const FOLDER = new URL("../../www/languages/", import.meta.url);
const read = (name) => JSON.parse(readFileSync(new URL(name, FOLDER)));
const english = read("en.json");

const { host, visit } = await serve(build("german", samplePictures(), "--language", "de-CH"));

for (const name of readdirSync(FOLDER).filter((name) => name !== "en.json")) {
  test(`${name} has every text, with the same values in it, and says who translated it`, () => {
    const valuesIn = (table) =>
      Object.keys(english).map((key) => [
        key,
        new Set(JSON.stringify(table[key]).match(/\{\w+\}/g)),
      ]);
    assert.deepEqual(valuesIn(read(name)), valuesIn(english));
    assert.match(read(name).about, /^Model-translated/);
  });
}

test("a site that is built in German has no English on any screen", async () => {
  const visitor = await visit();
  const { page } = visitor;
  await visitor.sees("13 Bilder");
  assert.equal(await page.title(), "Bildersuche");
  await page.goto(`${host.url}#like=cloth/3.png&box=${DETAIL}&unlike=tiles/8.png`);
  await visitor.sees("In 1 weiteren Bild gefunden.");
  await visitor.pick("quilt.png");
  await visitor.drop({ files: [write("notes.jpg", "words")] }, visitor.dialog);
  await visitor.sees("„notes.jpg“ ist nicht verwendbar.");

  const markup = await page.locator(".root").innerHTML();
  const texts = markup.match(/(?<=>)[^<]+|(?<=(aria-label|title|alt|placeholder)=")[^"]+/g);
  assert(texts.includes("Gesamteindruck"));
  const words = /\b(the|this|picture|search|box|like|result|found|and|or|of|by)\b/i;
  assert.deepEqual(
    texts.filter((text) => words.test(text)),
    [],
  );
});

test("an element speaks the language of the page around it, or else English", async () => {
  for (const [language, count, spoken] of [
    ["fr-CA", "13 images", "fr"],
    ["fi", "13 pictures", "en"],
  ]) {
    const page = `<!doctype html><html lang="${language}"><meta charset="utf-8">
      <script type="module" src="patchfind/patch-find.js"></script><patch-find></patch-find>`;
    host.alter = (path, bytes) => (path === "index.html" ? page : bytes);
    const visitor = await visit();
    await visitor.sees(count);
    assert.equal(await visitor.page.locator(".root").getAttribute("lang"), spoken);
  }
});

test("an owner's words are used as text, with their plurals and their direction", async () => {
  const words = {
    direction: "rtl",
    "welcome.heading": "<b>ابحث</b>",
    "gallery.count": { many: "{count} صورة", other: "?" },
    "page.late": '"><script src="x">',
  };
  const file = write("words.json", `\uFEFF${JSON.stringify(words)}`);
  host.folder = build("arabic", samplePictures(), "--language", "ar", "--words", file);
  const visitor = await visit();
  await visitor.sees("<b>ابحث</b>");
  await visitor.sees(/^(13|١٣) صورة/);
  await visitor.sees("Choose a picture");
  assert(!host.requests.includes("x"));

  const [first, second] = (await visitor.paths()).map((path) => visitor.tile(path));
  assert((await first.boundingBox()).x > (await second.boundingBox()).x);
  await first.getByRole("button").press("ArrowLeft");
  await second.locator(":focus").waitFor();
});
