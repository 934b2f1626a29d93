// A site that is built with --offline, once its host is out of reach.

import assert from "node:assert/strict";
import { test } from "node:test";

import { eventually } from "./support/browsers.js";
import { draw } from "./support/drawing.js";
import { BLANK_PAGE } from "./support/host.js";
import { build, DETAIL, samplePictures, write } from "./support/site.js";
import { serve } from "./support/visitor.js";

const { host, visit } = await serve(build("kept", samplePictures(), "--offline"));

const kept = ({ page }) =>
  page.evaluate(async () => {
    const names = (await caches.keys()).filter((name) => name.startsWith("patchfind-offline"));
    const stores = await Promise.all(names.map((name) => caches.open(name)));
    return (await Promise.all(stores.map((store) => store.keys()))).flat().map(({ url }) => url);
  });
const previewOf = (visitor, path) => visitor.tile(path).locator("img").getAttribute("src");

/** Searches once, and waits until all that it has fetched is kept. */
async function firstVisit() {
  const visitor = await visit();
  const preview = await previewOf(visitor, "cloth/1.png");
  await visitor.pick("cloth/1.png");
  await visitor.seesFirst("cloth/1.png");
  await eventually(async () => {
    const urls = await kept(visitor);
    assert(urls.includes(host.url) && urls.includes(preview));
    assert.equal((await visitor.keptPieces()).length, new Set(host.dataRequests).size);
  });
  return { visitor, preview };
}

test("after one visit it opens, shows its pictures, and searches what it has fetched", async () => {
  const { visitor } = await firstVisit();
  host.isDown = true;
  await visitor.page.context().setOffline(true);
  await visitor.page.goto("about:blank");
  await visitor.page.goto(host.url);
  await visitor.sees("13 pictures");
  await visitor.tile("cloth/1.png").locator(".loaded").waitFor();
  await visitor.drop({ files: [write("five.png", draw(5))] });
  await visitor.seesFirst("cloth/5.png");

  await visitor.drawBox(DETAIL);
  await visitor.sees("The collection cannot be reached.");
  host.isDown = false;
  await visitor.page.context().setOffline(false);
  await visitor.sees("Found in 1 picture.");
});

test("it opens on a network that connects and then sends nothing", async () => {
  const { visitor } = await firstVisit();
  await visitor.page.goto("about:blank");
  host.intercept = () => true;
  await visitor.page.goto(`${host.url}#like=cloth/1.png`);
  await visitor.seesFirst("cloth/1.png");
});

test("it does not displace a service worker that the site has of its own", async () => {
  host.alter = (path, bytes) => (path === "own.js" ? "" : bytes);
  const visitor = await visit(BLANK_PAGE);
  const script = () =>
    visitor.page.evaluate(async () => (await navigator.serviceWorker.ready).active.scriptURL);
  await visitor.page.evaluate(() => void navigator.serviceWorker.register("own.js"));
  await script();
  await visitor.page.goto(host.url);
  await visitor.logs(/would displace/);
  assert.equal(await script(), `${host.url}own.js`);
});

test("online it shows the latest build, and forgets the previews of the last", async () => {
  const { visitor, preview } = await firstVisit();
  host.folder = build("rebuilt", { "a.png": draw(20), "b.png": draw(21) }, "--offline");
  await visitor.page.goto("about:blank");
  await visitor.page.goto(host.url);
  await visitor.sees(/^2 pictures/);
  await eventually(async () => assert(!(await kept(visitor)).includes(preview)));
});

test("a site without the option has no service worker, even where it once had", async () => {
  const { visitor } = await firstVisit();
  host.folder = build("plain", samplePictures());
  await visitor.page.reload();
  await eventually(async () => {
    assert.deepEqual(await kept(visitor), []);
    assert.equal(
      await visitor.page.evaluate(
        async () => (await navigator.serviceWorker.getRegistrations()).length,
      ),
      0,
    );
  });
  await visitor.seesFirst("cloth/1.png");
});
