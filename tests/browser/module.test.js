// The site's module gives what the command line gives, to the last digit.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";

import { crop, draw } from "./support/drawing.js";
import { png } from "./support/encoding.js";
import { build, DETAIL, samplePictures, searchNatively, write } from "./support/site.js";
import { serve } from "./support/visitor.js";

const metadata = write("items.csv", "path,title\nquilt.png,Quilt\n");
const site = build("sample", samplePictures(), "--metadata", metadata);
const { host, visit } = await serve(site);
const query = png(crop(draw(3), [7, 5, 301, 223]));
const file = write("query.png", query);

for (const method of [undefined, "similar", "detail", "global:bof-lbp", "blocks", "primitive"]) {
  test(`matches by ${method ?? "default"} equal those of patchfind search`, async () => {
    const visitor = await visit();
    for (const region of [undefined, DETAIL]) {
      const options = [region && `--region=${region}`, method && `--method=${method}`, "--top=10"];
      const expected = searchNatively(site, file, ...options.filter(Boolean));
      assert.equal(expected.length, 10);
      assert.deepEqual(
        await visitor.searchWithModule(query, { method, region, top: 10 }),
        expected,
      );
    }
  });
}

test("a browser that adds noise to canvas reads gives the same matches", async () => {
  function addNoise() {
    const canvases = [globalThis.HTMLCanvasElement, OffscreenCanvas];
    const contexts = [globalThis.CanvasRenderingContext2D, OffscreenCanvasRenderingContext2D];
    for (const { prototype } of [...canvases, ...contexts].filter(Boolean)) {
      for (const read of ["getImageData", "toBlob", "toDataURL", "convertToBlob"]) {
        const honest = prototype[read];
        if (!honest) continue;
        prototype[read] = function (...options) {
          const context = this.getContext?.("2d") ?? this;
          context.fillStyle = "#8882";
          const { width, height } = context.canvas;
          for (let dot = 0; dot < 5000; dot++) {
            context.fillRect(Math.random() * width, Math.random() * height, 1, 1);
          }
          return honest.apply(this, options);
        };
      }
    }
  }
  // Putting it in the scripts reaches workers too.
  host.alter = (path, bytes) => (path.endsWith(".js") ? `(${addNoise})();${bytes}` : bytes);
  const visitor = await visit();
  for (const method of ["similar", "blocks"]) {
    const expected = searchNatively(site, file, "--method", method);
    assert.deepEqual(await visitor.searchWithModule(query, { method }), expected);
  }
});

test("the worker's entry names every script that it needs, so they come in one round trip", () => {
  const importsOf = (script) =>
    [...readFileSync(script, "utf8").matchAll(/^import .*"(.+)";$/gm)].map(([, path]) =>
      join(dirname(script), path),
    );
  const named = new Set(importsOf(join(site, "patchfind/engine/worker.js")));
  const needed = new Set([...named].flatMap(importsOf));
  assert.notEqual(needed.size, 0);
  assert.deepEqual([...needed.difference(named)], []);
});
