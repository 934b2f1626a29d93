// The same matches from every kind of host, and what is kept of its answers.

import assert from "node:assert/strict";
import { test } from "node:test";

import { eventually } from "./support/browsers.js";
import { crop, draw } from "./support/drawing.js";
import { png } from "./support/encoding.js";
import { BLANK_PAGE, isData } from "./support/host.js";
import { build, DETAIL, searchNatively, write } from "./support/site.js";
import { serve } from "./support/visitor.js";

// Enough pictures, with enough text, that a folder's records are a small part of their files.
const paths = Array.from({ length: 120 }, (_, seed) => `${seed % 10}/${seed}.png`);
const rows = paths.map((path, seed) => `${path},${`Plate ${seed} `.repeat(40)},t${seed % 3}`);
const site = build(
  "ranges",
  Object.fromEntries(paths.map((path, seed) => [path, draw(seed)])),
  ...["--metadata", write("items.csv", ["path,title,tags", ...rows].join("\n"))],
);
const { host, visit } = await serve(site);
const query = png(crop(draw(3), [7, 5, 301, 223]));
const file = write("query.png", query);

const SEARCHES = [
  [{ method: "primitive", filter: { folder: "3" } }, "--method=primitive --folder=3"],
  [{ method: "blocks", filter: { folder: "7" } }, "--method=blocks --folder=7"],
  [{ region: DETAIL, filter: { folder: "3" } }, `--region=${DETAIL} --folder=3`],
  [{ filter: { tag: "t0", words: "plat" } }, "--tag=t0 --words=plat"],
  [{ region: DETAIL }, `--region=${DETAIL}`],
  [{ method: "primitive" }, "--method=primitive"],
].map(([options, flags]) => [options, searchNatively(site, file, ...flags.split(" "))]);

async function assertSameMatches(visitor, searches = SEARCHES) {
  for (const [options, expected] of searches) {
    assert(expected.length >= 12);
    assert.deepEqual(await visitor.searchWithModule(query, options), expected);
  }
}

for (const ranges of ["honoured", "ignored", "answered whole", "gzipped", "shifted"]) {
  test(`ranges that are ${ranges} give the matches of patchfind search`, async () => {
    host.ranges = ranges;
    const visitor = await visit(BLANK_PAGE);
    await assertSameMatches(visitor, SEARCHES.slice(0, 1));
    assert(host.rangeRequests.splice(0).length > 0);
    await assertSameMatches(visitor);
    // A host that has botched its first ranges is asked for no more.
    assert.equal(host.rangeRequests.length > 0, ranges === "honoured");
  });
}

const FAILURES = [
  (response) => response.writeHead(503).end("<h1>Service unavailable</h1>"),
  (response) => response.destroy(),
  (response) => response.writeHead(429, { "Retry-After": "0" }).end(),
  (response) => response.writeHead(200, { "Content-Type": "text/html" }).end("<h1>Log in</h1>"),
  (response) =>
    response.writeHead(200, { "Content-Length": 9 }).write("PFND", () => response.destroy()),
];
for (const ranges of ["honoured", "ignored"]) {
  test(`so does a host where ranges are ${ranges} and one request in ten fails`, async () => {
    host.ranges = ranges;
    const visitor = await visit(BLANK_PAGE);
    let [requests, failures] = [0, 0];
    host.intercept = (path, response) => {
      const fails = /\.(bin|json|wasm)$/.test(path) && requests++ % 10 === 0;
      if (fails) FAILURES[failures++ % FAILURES.length](response);
      return fails;
    };
    while (failures < 2 * FAILURES.length) {
      await assertSameMatches(visitor);
      await visitor.forgetAll();
    }
  });
}

for (const ranges of ["honoured", "answered whole"]) {
  test(`a later visit fetches no data again, where ranges are ${ranges}`, async () => {
    host.ranges = ranges;
    const visitor = await visit(BLANK_PAGE);
    await assertSameMatches(visitor);
    const fetched = host.dataRequests.length;
    await eventually(async () => assert.equal((await visitor.keptPieces()).length, fetched));
    await visitor.page.reload();
    await assertSameMatches(visitor);
    assert.equal(host.dataRequests.length, fetched);
  });
}

test("a bad copy in the browser's cache is fetched again", async () => {
  host.headers = { "Cache-Control": "max-age=31536000, immutable" };
  const visitor = await visit(BLANK_PAGE);
  host.alter = (path, bytes) => (isData(path) ? bytes.map((byte) => byte ^ 1) : bytes);
  await assert.rejects(visitor.searchWithModule(query), /damaged/);
  host.alter = (_path, bytes) => bytes;
  await visitor.page.reload();
  await assertSameMatches(visitor);
});

test("a bad copy in a cache that ignores reloads is passed by", async () => {
  host.ranges = "honoured";
  const isCached = (path) => isData(path) && !path.includes("?");
  host.alter = (path, bytes) => (isCached(path) ? bytes.map((byte) => byte ^ 1) : bytes);
  await assertSameMatches(await visit(BLANK_PAGE));
});

const PREVIEWS = {
  "damaged in a cache": (bytes, path) =>
    path.includes("?") ? bytes : bytes.with(900, bytes[900] ^ 85),
  "rewritten by the host": (bytes) => Buffer.concat([bytes, Buffer.from("optimised")]),
  "cut short": (bytes) => bytes.subarray(0, bytes.length >> 1),
};
for (const [harm, alter] of Object.entries(PREVIEWS)) {
  test(`a preview that is ${harm} gives no wrong matches as a query`, async () => {
    host.alter = (path, bytes) => (path.includes("previews/") ? alter(bytes, path) : bytes);
    const { page } = await visit(BLANK_PAGE);
    const matches = page.evaluate(async (region) => {
      const index = await (await import("./patchfind/patchfind.js")).open();
      return (await index.search([{ path: "3/3.png", region }])).matches;
    }, DETAIL);
    if (harm === "cut short") return assert.rejects(matches, /previews\/.* is damaged/);
    assert.deepEqual(
      await matches,
      searchNatively(site, "--indexed=3/3.png", `--region=${DETAIL}`),
    );
  });
}

test("pieces that have been damaged in storage are fetched again", async () => {
  host.ranges = "honoured";
  const visitor = await visit(BLANK_PAGE);
  await assertSameMatches(visitor);
  await visitor.page.reload();
  await visitor.page.evaluate(async () => {
    const cache = await caches.open((await caches.keys())[0]);
    for (const request of await cache.keys()) {
      const { size } = await (await cache.match(request)).blob();
      await cache.put(request, new Response(new Uint8Array(size)));
    }
  });
  await assertSameMatches(visitor);
});

test("a browser that refuses storage still searches", async () => {
  const refuse = "caches.open = () => Promise.reject(new DOMException('', 'SecurityError'));";
  host.alter = (path, bytes) => (path.endsWith("worker.js") ? `${refuse}${bytes}` : bytes);
  const visitor = await visit(BLANK_PAGE);
  await assertSameMatches(visitor);
  assert.deepEqual(await visitor.keptPieces(), []);
});
