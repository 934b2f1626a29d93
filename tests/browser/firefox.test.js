// A smoke test in the second engine.

import assert from "node:assert/strict";
import { test } from "node:test";

import puppeteer from "puppeteer-core";

import { eventually, findProgram, PATIENCE_MS } from "./support/browsers.js";
import { draw, WIDTH } from "./support/drawing.js";
import { png } from "./support/encoding.js";
import { Host } from "./support/host.js";
import { build, DETAIL, samplePictures } from "./support/site.js";

test("in Firefox, a dropped file and a drawn box each find the right pictures", async (t) => {
  const host = await Host.start(build("sample", samplePictures()));
  t.after(() => host.stop());
  const browser = await puppeteer.launch({
    browser: "firefox",
    executablePath: findProgram("FIREFOX", ["firefox", "firefox-esr"]),
    defaultViewport: { width: 1280, height: 900 },
    timeout: PATIENCE_MS,
  });
  t.after(() => browser.close());
  const page = await browser.newPage();
  await page.goto(host.url, { timeout: PATIENCE_MS });
  const paths = (list) =>
    page.evaluate((list) => {
      const { shadowRoot } = document.querySelector("patch-find");
      return [...shadowRoot.querySelectorAll(`[aria-label="${list}"] li`)].map(
        (tile) => tile.dataset.path,
      );
    }, list);
  await eventually(async () => assert((await paths("Gallery")).length > 0));

  await page.evaluate(
    (bytes) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([Uint8Array.from(bytes)], "three.png"));
      document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
    },
    [...png(draw(3))],
  );
  await eventually(async () => assert.equal((await paths("Found"))[0], "cloth/3.png"));

  const frame = await (await page.$("patch-find >>> .stage .frame")).boundingBox();
  const [x, y, width, height] = DETAIL.map((pixels) => (pixels * frame.width) / WIDTH);
  await page.mouse.move(frame.x + x, frame.y + y);
  await page.mouse.down();
  await page.mouse.move(frame.x + x + width, frame.y + y + height, { steps: 3 });
  await page.mouse.up();
  await eventually(async () => {
    assert.deepEqual((await paths("Found")).sort(), ["cloth/3.png", "quilt.png"]);
  });
});
