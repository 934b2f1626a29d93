// Indexing the visitor's own folder in the browser.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { eventually } from "./support/browsers.js";
import { draw } from "./support/drawing.js";
import { tiff } from "./support/encoding.js";
import {
  build,
  DETAIL,
  samplePictures,
  searchNatively,
  write,
  writeFolder,
} from "./support/site.js";
import { serve } from "./support/visitor.js";

const { host, visit } = await serve(build("site", { "published.png": draw(99) }));
const folder = writeFolder("holiday", {
  ...samplePictures(6),
  "broken.jpg": "not a picture",
  "notes.txt": "words",
  "@eaDir/thumbnail.png": draw(1),
  ".DS_Store": "litter",
  "cloth/._3.png": "litter",
});

test("a chosen folder is searched without uploading anything", async () => {
  const visitor = await visit();
  const sent = [];
  visitor.page.context().on("request", (request) => sent.push(request.method()));
  await visitor.choose("Search my own folder", folder);
  await visitor.sees("Searching holiday on your device");
  await visitor.sees("7 pictures");
  await visitor.page.getByText("1 file could not be read").click();
  await visitor.sees(/^broken\.jpg: ./);

  await visitor.pick("cloth/3.png");
  await visitor.drawBox(DETAIL);
  await visitor.sees("Found in 1 other picture.");
  await visitor
    .tile("quilt.png")
    .locator("img")
    .evaluate((image) => image.decode());
  assert.deepEqual(new Set(sent), new Set(["GET"]));
  assert.equal(visitor.page.url(), host.url);

  await visitor.button("Back to the collection").click();
  await visitor.tile("published.png").waitFor();
  await visitor.page.goBack();
  await visitor.sees("Found in 1 other picture.");
});

test("a folder is sorted out as the command line does, and what is left out is counted", async () => {
  const files = {
    "plain.png": draw(1),
    "CANON.HIF": readFileSync(new URL("fixtures/five.heic", import.meta.url)),
    scan: draw(2),
    "scan.2024": draw(3),
    "plain.png~": draw(4),
    "plain.png_original": draw(4),
    "a.NEF": tiff(draw(6)),
    "b.cr2": "raw",
    "c.dng": tiff(draw(7)),
    letter: "%PDF-1.7",
    "large.jpg": "version https://git-lfs.github.com/spec/v1\n",
  };
  const visitor = await visit();
  await visitor.choose("Search my own folder", writeFolder("mixed", files));
  await visitor.sees("Files not searched: 3 camera raw, 2 backup, 1 PDF.");
  await visitor.page.getByText("1 file could not be read").click();
  await visitor.sees(/^large\.jpg: .*only a placeholder/);

  await visitor.tile("scan").waitFor();
  const built = searchNatively(build("mixed", files), "--indexed", "scan");
  assert.deepEqual(await visitor.paths(), ["CANON.HIF", "plain.png", "scan", "scan.2024"]);
  assert.deepEqual(await visitor.paths(), built.map(({ path }) => path).sort());
});

test("each page of a TIFF is a picture, and one that is cut off is named", async () => {
  const book = tiff(draw(1), draw(2), draw(3));
  const visitor = await visit();
  const files = { "book.tif": book, "book.tif#3": draw(4), "cut.tif": book.subarray(0, -500) };
  await visitor.choose("Search my own folder", writeFolder("books", files));
  await visitor.page.getByText("2 files could not be read").click();
  await visitor.sees("book.tif#3: Another file has this page's name");
  await visitor.sees("cut.tif#3: The end of the file is missing");
  await visitor.sees("5 pictures");
  await visitor.drop({ files: [write("second.png", draw(2))] });
  await visitor.seesFirst("book.tif#2", "cut.tif#2");
});

test("a dropped folder is searched, with the folders in it", async () => {
  const visitor = await visit();
  await visitor.drop({ files: [folder] });
  await visitor.sees("7 pictures");
  await visitor.page.getByRole("combobox", { name: "Folder" }).selectOption("tiles");
  await visitor.pick("tiles/4.png");
  await visitor.seesFirst("tiles/4.png");
});

test("indexing shows its progress, and cancelling stops its workers", async () => {
  // Lets the test press Cancel at the first progress, however fast the rest would be.
  const watched = `
    import * as real from "./patchfind.js?real";
    export * from "./patchfind.js?real";
    export async function create(pictures, options) {
      const index = await real.create(pictures, { ...options, onProgress(done, total) {
        options.onProgress(done, total);
        if (done > 0) window.whenUnderWay?.();
      } });
      window.finished = true;
      return index;
    }`;
  host.alter = (path, bytes) => (path === "patchfind/patchfind.js" ? watched : bytes);
  const visitor = await visit();
  const { page } = visitor;
  await visitor.tile("published.png").waitFor();
  const workers = page.workers().length;
  await page.evaluate(() => {
    window.whenUnderWay = () => {
      const dialog = document.querySelector("patch-find").shadowRoot.querySelector("dialog[open]");
      window.seen ??= { text: dialog.innerText, share: dialog.querySelector("progress").value };
      dialog?.querySelector("button").click();
    };
  });
  await visitor.choose("Search my own folder", folder);
  const seen = await eventually(async () => {
    const seen = await page.evaluate(() => window.seen);
    assert(seen);
    return seen;
  });
  assert.match(seen.text, /\d of \d+ files[^]*Nothing is uploaded/);
  assert(seen.share > 0 && seen.share < 1);
  await eventually(() => assert.equal(page.workers().length, workers));
  assert(await visitor.dialog.isHidden());
  assert(await visitor.tile("published.png").isVisible());
  assert.equal(await page.evaluate(() => window.finished), undefined);
});

test("a folder without pictures says so", async () => {
  const visitor = await visit();
  await visitor.choose("Search my own folder", writeFolder("papers", { "a.cr3": "raw" }));
  await visitor.sees(/“papers” cannot be searched.*1 camera raw.*Try another folder/);
});
