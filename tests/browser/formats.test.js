// Every format as a query. The fixtures are `draw(5)`, saved by Pillow with pillow-heif,
// OpenJPEG, libjxl and libjpeg-turbo.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { draw, HEIGHT, WIDTH } from "./support/drawing.js";
import { bmp, gif, png, tiff } from "./support/encoding.js";
import { build, DETAIL, samplePictures, searchNatively, write } from "./support/site.js";
import { serve } from "./support/visitor.js";

const site = build("sample", samplePictures());
const { host, visit } = await serve(site);
const five = draw(5);

const fixture = (name) => readFileSync(new URL(`fixtures/${name}`, import.meta.url));
const ppm = ({ width, height, rgb }) =>
  Buffer.concat([Buffer.from(`P6 ${width} ${height} 255\n`), rgb]);
const decodersLoaded = () =>
  host.requests.flatMap((path) => path.match(/_(\w+)_bg.wasm/)?.[1] ?? []);

/** Encodes a picture in the browser, `scale` times as large. */
async function saved(page, picture, type, scale = 1) {
  const base64 = await page.evaluate(
    async ([bytes, type, width, height]) => {
      const canvas = Object.assign(document.createElement("canvas"), { width, height });
      const bitmap = await createImageBitmap(new Blob([Uint8Array.from(bytes)]));
      canvas.getContext("2d").drawImage(bitmap, 0, 0, width, height);
      return canvas.toDataURL(type, 0.85).replace(`data:${type};base64,`, "");
    },
    [[...png(picture)], type, WIDTH * scale, HEIGHT * scale],
  );
  return Buffer.from(base64, "base64");
}

const FORMATS = {
  JPEG: { make: (page) => saved(page, five, "image/jpeg"), decoders: [] },
  PNG: { make: () => png(five), decoders: ["web"] },
  WebP: { make: (page) => saved(page, five, "image/webp"), decoders: ["web"] },
  AVIF: { make: () => fixture("five.avif"), decoders: ["web"] },
  GIF: { make: () => gif(five), decoders: ["rare"] },
  BMP: { make: () => bmp(five), decoders: ["rare"] },
  TIFF: { make: () => tiff(five), decoders: ["rare"] },
  HEIC: { make: () => fixture("five.heic"), decoders: ["rare"] },
  "HEIC 422": { make: () => fixture("five-422.heic"), decoders: ["rare"] },
  "JPEG 3x1": { make: () => fixture("five-3x1.jpg"), decoders: ["rare"] },
  PNM: { make: () => ppm(five), decoders: ["rare"] },
  "JPEG 2000": { make: () => fixture("five.jp2"), decoders: ["jp2"] },
  "JPEG XL": { make: () => fixture("five.jxl"), decoders: ["jxl"] },
};

for (const [format, { make, decoders }] of Object.entries(FORMATS)) {
  test(`${format} is shown and found under a wrong extension, with only the decoders that it needs`, async () => {
    const visitor = await visit();
    const { page } = visitor;
    await visitor.sees("13 pictures");
    assert.deepEqual(decodersLoaded(), []);
    await visitor.drop({ files: [write(`${format}.DAT`, await make(page))] });
    await visitor.seesFirst("cloth/5.png");
    const shown = await page.locator(".stage img").evaluate(async (image) => {
      await image.decode();
      return [image.naturalWidth, image.naturalHeight];
    });
    assert.deepEqual(shown, [WIDTH, HEIGHT]);
    assert.deepEqual(decodersLoaded(), decoders);
  });
}

for (const name of ["five.jp2", "five-large.jp2", "five-422.heic", "five-3x1.jpg"]) {
  test(`${name} gives the matches of patchfind search, whole and by a region`, async () => {
    const visitor = await visit();
    const file = write(name, fixture(name));
    for (const region of [undefined, DETAIL]) {
      const options = ["--method=similar", "--top=5", ...(region ? [`--region=${region}`] : [])];
      assert.deepEqual(
        await visitor.searchWithModule(fixture(name), { method: "similar", region, top: 5 }),
        searchNatively(site, file, ...options),
      );
    }
  });
}

test("a truncated JPEG 2000 or JPEG XL file is called that, and the next picture is found", async () => {
  const visitor = await visit();
  for (const [name, format] of [
    ["five.jp2", "JPEG 2000"],
    ["five.jxl", "JPEG XL"],
  ]) {
    await visitor.drop({ files: [write(`cut-${name}`, fixture(name).subarray(0, 2000))] });
    await visitor.sees("The end of the file is missing.");
    await visitor.logs(new RegExp(`the ${format} file is truncated`));
  }
  await visitor.drop({ files: [write("whole.jxl", fixture("five.jxl"))] });
  await visitor.seesFirst("cloth/5.png");
});

test("a detail of a 48-megapixel photograph is found, and the photograph is shown small", async () => {
  const visitor = await visit();
  const { page } = visitor;
  await visitor.drop({ files: [write("large.jpg", await saved(page, draw(3), "image/jpeg", 25))] });
  await visitor.seesFirst("cloth/3.png");
  assert((await page.locator(".stage img").evaluate((image) => image.naturalWidth)) < 2000);
  await visitor.drawBox(DETAIL);
  await visitor.sees("Found in 2 pictures.");
});
