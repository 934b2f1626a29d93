// An index of each released format opens, whole, in today's module and page.

import assert from "node:assert/strict";
import { cpSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { draw } from "./support/drawing.js";
import { png } from "./support/encoding.js";
import { build, DETAIL, searchNatively, write } from "./support/site.js";
import { serve } from "./support/visitor.js";

const FIXTURES = join(import.meta.dirname, "../fixtures");
const PATHS = ["cloth/0.png", "cloth/1.png", "tiles/2.png", "tiles/3.png"];

const { host, visit } = await serve();
const query = png(draw(3));
const file = write("query.png", query);

for (const format of readdirSync(FIXTURES)) {
  const site = build(format, { "only.png": draw(0) });
  for (const folder of ["data", "previews"]) {
    rmSync(join(site, "patchfind", folder), { recursive: true });
  }
  cpSync(join(FIXTURES, format), site, { recursive: true });

  test(`every method of ${format} gives the matches of patchfind search`, async () => {
    host.folder = site;
    host.ranges = "honoured";
    const visitor = await visit();
    for (const method of ["similar", "detail", "global:bof-lbp", "blocks", "primitive"]) {
      for (const region of [undefined, DETAIL]) {
        const options = [region && `--region=${region}`, `--method=${method}`].filter(Boolean);
        const expected = searchNatively(site, file, ...options);
        assert.equal(expected.length, PATHS.length);
        assert.deepEqual(await visitor.searchWithModule(query, { method, region }), expected);
      }
    }
  });

  test(`${format} keeps its listing, facets, filters and stand-in`, async () => {
    host.folder = site;
    const visitor = await visit();
    const read = await visitor.page.evaluate(async () => {
      const index = await (await import("./patchfind/patchfind.js")).open();
      const paths = async (filter) => (await index.list({ filter })).items.map(({ path }) => path);
      const all = await paths();
      const best = async (path) =>
        (await index.search([{ path }], { method: "detail" })).matches[0];
      return {
        all,
        best: (await Promise.all(all.map(best))).map(({ path }) => path),
        filtered: await Promise.all(
          [{ folder: "cloth" }, { tag: "blue" }, { words: "carre" }].map(paths),
        ),
        folders: (await index.facets()).folders,
      };
    });
    assert.deepEqual(read, {
      all: PATHS,
      best: PATHS,
      filtered: [PATHS.slice(0, 2), PATHS.slice(2), [PATHS[2]]],
      folders: ["cloth", "tiles"].map((name) => ({ name, count: 2 })),
    });
  });
}
