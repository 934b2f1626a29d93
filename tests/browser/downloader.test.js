// How downloads bear with a host. They need no browser, so their patience can be made short.

import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import { test } from "node:test";

import { Downloader } from "../../www/engine/files/downloader.js";
import { RangeTrust } from "../../www/engine/files/range-trust.js";
import { SiteFiles } from "../../www/engine/files/site.js";

const PATIENCE = { pausesMs: [1, 1, 1], longestWaitMs: 60_000, stallMs: 60_000 };

const status = (code, headers) => (response) =>
  response.writeHead(code, headers).end("<h1>No</h1>");
const file = (response) => response.end("file");

/** The address of a server that lasts as long as the test. */
async function listen(t, answer) {
  const server = createServer(answer);
  await once(server.listen(0, "127.0.0.1"), "listening");
  t.after(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}/`;
}

/** Downloads from a host that gives these answers in turn, and the last one from then on. */
async function download(t, answers, patience) {
  const ranges = [];
  const url = await listen(t, (request, response) => {
    (answers[ranges.length] ?? answers.at(-1))(response);
    ranges.push(request.headers.range);
  });
  const outcome = await new Downloader({ ...PATIENCE, ...patience })
    .get({ url, range: [8, 12], cache: "no-store", mostBytes: 20 })
    .then(
      (bytes) => Buffer.from(bytes).toString(),
      (error) => error,
    );
  return { outcome, ranges };
}

const [PART, WHOLE] = ["bytes=8-11", undefined];

test("429, 5xx and dropped connections are tried again", async (t) => {
  const answers = [status(429), (response) => response.destroy(), status(502), file];
  assert.deepEqual(await download(t, answers), {
    outcome: "file",
    ranges: [PART, PART, PART, WHOLE],
  });
});

test("a range whose connection drops twice gives way to the whole file", async (t) => {
  const drop = (response) => response.destroy();
  const { outcome, ranges } = await download(t, [drop, drop, file]);
  assert.deepEqual([outcome, ranges], ["file", [PART, PART, WHOLE]]);
});

test("the tries are bounded, and end in what the host said", async (t) => {
  const { outcome, ranges } = await download(t, [status(503)]);
  assert.match(outcome.message, /answered 503/);
  assert.equal(ranges.length, PATIENCE.pausesMs.length + 1);
});

test("a refusal is tried without the range, and then at another address", async (t) => {
  assert.deepEqual(await download(t, [status(416), file]), {
    outcome: "file",
    ranges: [PART, WHOLE],
  });
  const { outcome, ranges } = await download(t, [status(404)]);
  assert.match(outcome.message, /answered 404/);
  assert.deepEqual(ranges, [PART, WHOLE, WHOLE]);
  const cached = (response) => (response.req.url === "/" ? status(404) : file)(response);
  assert.equal((await download(t, [cached])).outcome, "file");
});

test("a host that asks for a long wait is not asked again", async (t) => {
  for (const after of ["3600", new Date(Date.now() + 3_600_000).toUTCString()]) {
    const { outcome, ranges } = await download(t, [status(429, { "Retry-After": after }), file]);
    assert.match(outcome.message, /answered 429/);
    assert.deepEqual(ranges, [PART]);
  }
});

const STALLS = {
  "before its headers": () => {},
  "in its body": (response) => response.write("fi"),
};
for (const [when, stall] of Object.entries(STALLS)) {
  test(`a download that stalls ${when} ends in an error`, async (t) => {
    const { outcome } = await download(t, [stall], { stallMs: 50 });
    assert.match(outcome.message, /stalled/);
  });
}

test("an endless answer is dropped", async (t) => {
  const endless = (response) =>
    response.write(".", (error) => error || setImmediate(endless, response));
  assert.equal((await download(t, [endless])).outcome, "");
});

test("a streamed download fails if it stalls, and not otherwise", async (t) => {
  const host = await listen(t, ({ url }, response) =>
    (url === "/" ? file : STALLS["in its body"])(response),
  );
  const read = async (path, patience) =>
    (await new Downloader({ ...PATIENCE, ...patience }).stream(host + path)).text();
  assert.equal(await read(""), "file");
  await assert.rejects(read("stalling", { stallMs: 50 }), { name: "AbortError" });
});

test("a host that botched its first range is asked for ranges again in time", async () => {
  const asked = [];
  const get = async ({ range }) => new Uint8Array(asked.push(range) > 1 && range ? 4 : 20);
  const files = new SiteFiles("http://127.0.0.1/", { get });
  for (let file = 0; file < 50; file++) {
    await files.read({ name: `data/${file}.bin`, size: 20, range: [8, 12], attempt: "first" });
  }
  assert.match(asked.map((range) => (range ? "r" : "W")).join(""), /^rW{10,}r{10,}$/);
});

test("ranges from before a host's probation do not count against it afterwards", async () => {
  const trust = new RangeTrust();
  const [part, whole] = [4, 20].map((length) => async () => new Uint8Array(length));
  const getsRange = async (name, answer) =>
    (await trust.choose(name, 20, answer, whole)).length < 20;
  for (let read = 0; read < 5; read++) await getsRange("early", part);
  for (let read = 0; read < 6; read++) await getsRange("botched", whole);
  assert(!(await getsRange("late", part)));
  for (let file = 0; !(await getsRange(`late ${file}`, part));) file++;
  trust.doubt("early");
  assert(await getsRange("late", part));
});
