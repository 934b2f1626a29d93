// What the page says of a download, against what is then fetched.

import assert from "node:assert/strict";
import { statSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { poster } from "./support/drawing.js";
import { png } from "./support/encoding.js";
import { isData } from "./support/host.js";
import { build, samplePictures } from "./support/site.js";
import { serve } from "./support/visitor.js";

const { host, visit } = await serve(build("sample", samplePictures()));
const posters = Array.from({ length: 520 }, (_, seed) => [`${seed}.png`, poster(seed, 200, 150)]);
const large = build("posters", Object.fromEntries(posters), "--method=keypoints");

for (const ranges of ["honoured", "ignored"]) {
  test(`the size that is announced is what is fetched, where ranges are ${ranges}`, async () => {
    host.folder = large;
    host.ranges = ranges;
    const visitor = await visit();
    await visitor.tile("0.png").waitFor();
    const announced = await visitor.page.evaluate(async () => {
      window.index = await (await import("./patchfind/patchfind.js")).open();
      await window.index.list({ limit: 1 });
      return window.index.methods.find(({ name }) => name === "keypoints").searchBytes;
    });
    let fetched = 0;
    visitor.page.on("request", async (request) => {
      const [path, range] = [request.url().slice(host.url.length), request.headers().range];
      if (!isData(path)) return;
      const [first, last] = range?.match(/\d+/g).map(Number) ?? [];
      fetched +=
        range && ranges === "honoured" ? last + 1 - first : statSync(join(host.folder, path)).size;
    });
    const [best] = await visitor.searchWithModule(png(poster(7, 200, 150)), {
      method: "keypoints",
    });
    assert.equal(best.path, "7.png");
    assert(fetched > announced / 1.5 && fetched < announced * 1.5, `${fetched}, ${announced}`);
  });
}

test("a download that was agreed to is not asked about again after a reload", async () => {
  host.alterIndex((index) => ({
    methods: index.methods.map((method) => ({ ...method, bytes: 30e6, searchBytes: 30e6 })),
  }));
  const visitor = await visit("#like=cloth/3.png&method=blocks");
  await visitor.sees("This search downloads about 30 MB");
  await visitor.button("Download and search").click();
  await visitor.seesFirst("cloth/3.png");
  await visitor.page.reload();
  await visitor.seesFirst("cloth/3.png");
});
