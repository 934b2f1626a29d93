// A photograph of a picture: it is found, outlined, and can be compared with the match.

import assert from "node:assert/strict";
import { test } from "node:test";

import { eventually } from "./support/browsers.js";
import { HEIGHT, laidOn, poster, WIDTH } from "./support/drawing.js";
import { png } from "./support/encoding.js";
import { build, searchNatively, write } from "./support/site.js";
import { PHONE, serve } from "./support/visitor.js";

const posters = Array.from({ length: 8 }, (_, seed) => [`${seed}.png`, poster(seed)]);
const site = build("posters", Object.fromEntries(posters));
const { visit } = await serve(site);
const photo = laidOn(poster(99, 640, 480), poster(5), { degrees: 30, slant: 0.15 });
const file = write("photo.png", photo);

for (const method of [undefined, "keypoints"]) {
  test(`the module finds by ${method ?? "default"} what patchfind search does`, async () => {
    const expected = searchNatively(site, file, ...(method ? ["--method", method] : []));
    const finds = expected.filter(({ found }) => found).map(({ path }) => path);
    assert.deepEqual(finds, ["5.png"]);
    assert.deepEqual(await (await visit()).searchWithModule(png(photo), { method }), expected);
  });
}

test("an index that is made in the browser finds it too", async () => {
  const { page } = await visit();
  const files = [...posters, ["", photo]].map(([path, it]) => [path, png(it).toString("base64")]);
  const matches = await page.evaluate(async (files) => {
    const { create } = await import("./patchfind/patchfind.js");
    const entries = files.map(([path, base64]) => ({
      path,
      picture: new Blob([Uint8Array.fromBase64(base64)]),
    }));
    const { picture } = entries.pop();
    return (await (await create(entries)).search(picture)).matches;
  }, files);
  assert.deepEqual(matches, searchNatively(site, file));
});

for (const [name, device] of Object.entries({ desktop: undefined, phone: PHONE })) {
  test(`on a ${name}, the find stands apart and the photograph lies exactly over it`, async () => {
    const visitor = await visit("", device);
    await visitor.drop({ files: [file] });
    await visitor.sees("Found in 1 picture.");
    assert.deepEqual(await visitor.paths("Found"), ["5.png"]);

    await visitor.pick("5.png");
    const { dialog } = visitor;
    assert.equal(await dialog.locator(".outline").count(), 2);
    await dialog.getByLabel("Compare aligned").check();
    const [{ outline, inQuery }] = searchNatively(site, file);
    await eventually(async () => {
      const corners = await dialog.locator(".aligned img").evaluate(
        (image, [corners, from, to]) => {
          const { width, height } = image.parentElement.getBoundingClientRect();
          const map = new DOMMatrix(image.style.transform);
          return corners.map(([x, y]) => {
            const at = map.transformPoint({ x: (x / from[0]) * width, y: (y / from[1]) * height });
            return [(at.x / at.w / width) * to[0], (at.y / at.w / height) * to[1]];
          });
        },
        [inQuery.outline, [photo.width, photo.height], [WIDTH, HEIGHT]],
      );
      const misses = corners.flat().map((at, place) => Math.abs(at - outline.flat()[place]));
      assert(Math.max(...misses) < 1, `${corners}`);
    });

    await dialog.getByRole("slider").press("ArrowRight");
    assert.equal(await dialog.getByRole("heading").textContent(), "5.png");
    await visitor.button("Next result").click();
    await dialog.getByLabel("Compare aligned").waitFor({ state: "hidden" });
  });
}

test("more like a find adds the whole picture to a search for whole pictures", async () => {
  const visitor = await visit();
  await visitor.drop({ files: [file] });
  await visitor.button("More like this", visitor.tile("5.png")).click();
  await visitor.button("Remove photo.png").click();
  await eventually(async () => assert.match(visitor.page.url(), /#like=5\.png$/));
});
