// One photograph as other programs save it, from `awkward` under `PATCHFIND_DATA`: each file is
// published and searched as the picture that it is.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { build, samplePictures, searchNatively } from "./support/site.js";
import { serve } from "./support/visitor.js";

const skip = !process.env.PATCHFIND_DATA && "needs PATCHFIND_DATA";
const folder = join(process.env.PATCHFIND_DATA ?? "", "awkward");
const read = (name) => readFileSync(join(folder, name));

/** What each picture shows. Unless it says otherwise, `expected.png` in colour, at 192×128. */
const PICTURES = {
  "chroma-422.hif": {},
  "chroma-444.heic": {},
  "extra-channel-predictor.tif": {},
  "grey-extra-channel.tif": { filter: "grayscale(1)" },
  // White from a grey level of 111.
  "group3-fax.tif": { filter: "grayscale(1) brightness(1.154) contrast(1000)" },
  "lab.tif": {},
  "lossy.jp2": {},
  "lossy.jxl": {},
  "non-square-pixels.tif": {},
  "plain.ppm": {},
  "sampling-3x1.jpg": {},
  "thumbnail-first.tif": {},
  "tiled-lzw.tif": { size: [601, 401] },
  "tiled-planar.tif": {},
  "two-exif-segments.jpg": {},
  "two-pages.tif": {},
  "two-pages.tif#2": { shows: "expected-page-2.png" },
  "wide-jpeg-strips.tif": { size: [17000, 64] },
  "zstd.tif": {},
};

const files = skip ? [] : readdirSync(folder).map((name) => [name, read(name)]);
const site = build("awkward", { ...samplePictures(4), ...Object.fromEntries(files) });
const { visit } = await serve(site);

/** How far the picture at an address is from the expected one: the mean error of a coarse grid. */
function difference(page, address, expected, filter = "none") {
  return page.evaluate(
    async ([address, expected, filter]) => {
      const shown = await createImageBitmap(await (await fetch(address)).blob());
      const [columns, rows] = [32, shown.height < 32 ? 1 : 32];
      const cells = (bitmap, filter) => {
        const { width, height } = bitmap;
        const context = new OffscreenCanvas(width, height).getContext("2d");
        Object.assign(context, { filter }).drawImage(bitmap, 0, 0);
        const { data } = context.getImageData(0, 0, width, height);
        const cells = Array.from({ length: columns * rows * 3 }, () => []);
        for (let at = 0; at < width * height; at++) {
          const column = Math.floor((((at % width) + 0.5) * columns) / width);
          const row = Math.floor(((Math.floor(at / width) + 0.5) * rows) / height);
          for (const c of [0, 1, 2]) cells[(row * columns + column) * 3 + c].push(data[4 * at + c]);
        }
        return cells.map(mean);
      };
      const mean = (values) => values.reduce((sum, value) => sum + value) / values.length;
      const theirs = cells(await createImageBitmap(new Blob([Uint8Array.from(expected)])), filter);
      return mean(cells(shown, "none").map((level, at) => Math.abs(level - theirs[at])));
    },
    [address, [...read(expected)], filter],
  );
}

for (const [path, picture] of Object.entries(PICTURES)) {
  const { shows = "expected.png", size = [192, 128], filter } = picture;

  test(`${path} is published as what it shows`, { skip }, async () => {
    const { page } = await visit();
    const item = await page.evaluate(
      async (path) => (await (await import("./patchfind/patchfind.js")).open()).item(path),
      path,
    );
    assert.deepEqual([item.width, item.height], size);
    const error = await difference(page, item.preview, shows, filter);
    assert(error < 5, `${error}`);
  });

  if (path.includes("#")) continue;
  test(`${path} as a query in the page matches as on the command line`, { skip }, async () => {
    const visitor = await visit();
    const expected = searchNatively(site, join(folder, path), "--top=10");
    assert.equal(expected.find((match) => match.path === path)?.score, expected[0].score);
    assert.deepEqual(await visitor.searchWithModule(read(path), { top: 10 }), expected);
    await visitor.drop({ files: [join(folder, path)] });
    await visitor.seesFirst(expected[0].path);
  });
}

test("a PDF and a Git LFS pointer are refused as queries, with the cause", { skip }, async () => {
  const visitor = await visit();
  await visitor.drop({ files: [join(folder, "lfs-pointer.jpg")] });
  await visitor.sees("only a placeholder for a picture that has not been downloaded");
  await visitor.logs(/Git LFS pointer.*git lfs pull/);
  await visitor.drop({ files: [join(folder, "document.pdf")] });
  await visitor.sees(/“document.pdf” cannot be used\. It is not a picture/);
});
