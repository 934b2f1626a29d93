// The site's module gives what the command line gives, to the last digit.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";

import { crop, draw } from "./support/drawing.js";
import { png } from "./support/encoding.js";
import { BLANK_PAGE } from "./support/host.js";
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

test("options and examples that are held in proxies work as plain ones do", async () => {
  const { page } = await visit(BLANK_PAGE);
  const [plain, proxied] = await page.evaluate(async (region) => {
    const { open, create } = await import("./patchfind/patchfind.js");
    const reactive = (value) =>
      value?.constructor === Object || Array.isArray(value)
        ? new Proxy(value, { get: (target, name) => reactive(target[name]) })
        : value;
    const use = async (wrap) => {
      const index = await open(wrap({ url: "patchfind/" }));
      const filter = { folder: "cloth" };
      const query = wrap([{ path: "cloth/3.png", region }]);
      const { items } = await index.list(wrap({ filter }));
      const picture = await (await fetch(items[0].preview)).blob();
      const own = await create(wrap([{ path: "a", picture }]), wrap({ methods: ["similar"] }));
      return [
        items,
        await index.search(query, wrap({ filter })),
        await index.heatMap(query, "quilt.png", wrap({ filter })),
        (await own.search(picture, wrap({ region }))).matches,
        await index.search(wrap(items.slice(0, 1))),
      ];
    };
    return [await use((value) => value), await use(reactive)];
  }, DETAIL);
  assert.deepEqual(proxied, plain);
});

test("a misspelt option is a query error that names it", async () => {
  const { page } = await visit(BLANK_PAGE);
  const errors = await page.evaluate(async () => {
    const { open, create } = await import("./patchfind/patchfind.js");
    const [index, query] = [await open(), [{ path: "quilt.png" }]];
    const calls = [
      open({ src: "." }),
      create([], { method: "similar" }),
      index.search(query, { limit: 3 }),
      index.search(query, { filter: { tags: "a" } }),
      index.search([{ path: "quilt.png", regoin: [0, 0, 50, 50] }]),
      index.heatMap(query, "quilt.png", { textures: 1 }),
      index.list({ top: 3 }),
      index.facets({ top: 3 }),
    ];
    return (await Promise.allSettled(calls)).map(
      ({ reason }) => `${reason?.kind} ${reason?.message.split("`")[1]}`,
    );
  });
  const names = ["src", "method", "limit", "tags", "regoin", "textures", "top", "top"];
  assert.deepEqual(
    errors,
    names.map((name) => `query ${name}`),
  );
});
