// Caches that the page does not control: the browser's for Back, and a proxy's across a redeploy.

import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import { test } from "node:test";

import { eventually } from "./support/browsers.js";
import { draw } from "./support/drawing.js";
import { ENGINES } from "./support/engines.js";
import { BLANK_PAGE } from "./support/host.js";
import { build, DETAIL, samplePictures, write } from "./support/site.js";
import { Tourist } from "./support/tourist.js";
import { serve } from "./support/visitor.js";

const metadata = write("items.csv", `path,url\ncloth/5.png,${BLANK_PAGE}\n`);
const { host, visit } = await serve(build("sample", samplePictures(), "--metadata", metadata));
const rebuilt = build("rebuilt", { "a.png": draw(20), "new/five.png": draw(5), "z.png": draw(21) });
const five = write("five.png", draw(5));

// Playwright turns this cache off.
test("a page comes back whole from the back-forward cache, and follows a new build", async (t) => {
  const browser = await ENGINES.Chromium();
  t.after(() => browser.close());
  const tourist = await Tourist.arrive(browser, host.url, { width: 1280, height: 900 });
  await tourist.drop("five.png", draw(5));
  await tourist.seesFirst("cloth/5.png");
  await tourist.evaluate(() =>
    addEventListener("pageshow", (event) => (window.wasKept = event.persisted)),
  );
  await tourist.press(".results .tile", "5.png");
  const leaveAndReturn = async (meanwhile) => {
    await tourist.press("dialog a");
    await eventually(async () =>
      assert.match(await tourist.evaluate(() => location.href), /blank/),
    );
    meanwhile();
    await tourist.evaluate(() => void setTimeout(() => history.back()));
    await eventually(async () => assert(await tourist.evaluate(() => window.wasKept)));
    await tourist.evaluate(() => (window.wasKept = false));
  };

  await leaveAndReturn(() => {});
  await tourist.sees("dialog[open] .query img[alt='five.png']");
  await leaveAndReturn(() => (host.folder = rebuilt));
  await tourist.seesFirst("new/five.png");
  await tourist.drop("other.png", draw(21));
  await tourist.seesFirst("z.png");
});

/** Keeps whatever `keeps` says for good, whatever a browser pleads, and cuts ranges out of it. */
async function startProxy(t, keeps) {
  const kept = new Map();
  const proxy = createServer(async ({ url, headers }, response) => {
    const load = async () => {
      const answer = await fetch(new URL(url, host.url));
      return { type: answer.headers.get("Content-Type"), bytes: await answer.bytes() };
    };
    const { type, bytes } = kept.get(url) ?? (await load());
    if (keeps(url)) kept.set(url, { type, bytes });
    const [first, last] = headers.range?.match(/\d+/g).map(Number) ?? [];
    response.writeHead(headers.range ? 206 : 200, { "Content-Type": type });
    response.end(headers.range ? bytes.subarray(first, last + 1) : bytes);
  });
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  t.after(() => proxy.close().closeAllConnections());
  return `http://127.0.0.1:${proxy.address().port}${new URL(host.url).pathname}`;
}

async function visitThrough(url) {
  const visitor = await visit(BLANK_PAGE);
  visitor.origins.push(new URL(url).origin);
  await visitor.page.goto(url);
  return visitor;
}

const POLICIES = {
  "what the manual says to": (url) => /\/(data|previews)\//.test(url),
  everything: () => true,
};
for (const [name, keeps] of Object.entries(POLICIES)) {
  test(`behind a proxy that keeps ${name}, a redeploy never mixes two builds`, async (t) => {
    const url = await startProxy(t, keeps);
    const early = await visitThrough(url);
    await early.drop({ files: [five] });
    await early.seesFirst("cloth/5.png");

    host.folder = rebuilt;
    const late = await visitThrough(url);
    await late.drop({ files: [five] });
    // The box needs data that the proxy lacks, and that the old build has no more.
    for (const visitor of [early, late]) {
      await visitor.drawBox(DETAIL);
      await visitor.seesFirst("new/five.png");
      assert.equal((await visitor.paths()).length, 3);
      await visitor.tile("new/five.png").locator(".loaded").waitFor();
      assert.equal(await visitor.page.locator(".notice").count(), 0);
    }
  });
}
