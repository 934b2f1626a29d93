// The main flows in each engine: with a mouse, and with a finger on small screens.

import assert from "node:assert/strict";
import { after, before, describe, test } from "node:test";

import { eventually } from "./support/browsers.js";
import { draw } from "./support/drawing.js";
import { ENGINES } from "./support/engines.js";
import { Host } from "./support/host.js";
import { faultsOfLayout } from "./support/layout.js";
import { build, DETAIL, samplePictures, write } from "./support/site.js";
import { Tourist } from "./support/tourist.js";

const metadata = write(
  "items.csv",
  "path,title,url\nquilt.png,Quilt,q.html\ntiles/0.png,Its back,q.html\n",
);
const host = await Host.start(build("sample", samplePictures(), "--metadata", metadata));
after(() => host.stop());

const SCREENS = {
  "with a mouse": { width: 1280, height: 900 },
  "with touch at 320 px": { width: 320, height: 568, hasTouch: true },
  "with touch at 390 px": { width: 390, height: 664, hasTouch: true },
  "with touch in landscape": { width: 667, height: 375, hasTouch: true },
};

for (const [engine, launch] of Object.entries(ENGINES)) {
  const skip = engine === "WebKit" && process.platform !== "linux" && "needs WebKitGTK";
  describe(`in ${engine}`, { skip }, () => {
    let browser;
    before(async () => (browser = await launch()));
    after(() => browser.close());

    for (const [name, screen] of Object.entries(SCREENS)) {
      test(`${name}, a visitor picks, drops, boxes, looks, votes, reloads and goes back`, async () => {
        const tourist = await Tourist.arrive(browser, host.url, screen);
        const audit = async (view) => {
          assert.deepEqual(await tourist.evaluate(faultsOfLayout), [], view);
          assert.deepEqual(await tourist.faults(), [], view);
        };
        assert.deepEqual(await tourist.evaluate(() => [innerWidth, innerHeight]), [
          screen.width,
          screen.height,
        ]);
        await tourist.sees(".try");
        await audit("start");

        await tourist.press(".gallery .tile", "1.png");
        await tourist.seesFirst("cloth/1.png");
        await tourist.drop("three.png", draw(3));
        await tourist.seesFirst("cloth/3.png");
        await tourist.drawBox(DETAIL);
        await tourist.sees(".bar .hint", "Found in 2 pictures.");
        await audit("results");

        await tourist.press(".results .tile", "Quilt");
        await tourist.sees(".views button", "Its back");
        const whole = await tourist.sees(".viewer .loupe .frame");
        await tourist.press(".viewer button", "Zoom in");
        await eventually(async () =>
          assert((await tourist.sees(".viewer .loupe .frame")).width > 1.9 * whole.width),
        );
        await audit("opened result");
        await tourist.press(".viewer button", "Less like this");
        await tourist.sees(".bar .hint", "Found in 1 picture.");

        await tourist.evaluate(() => void setTimeout(() => location.reload()));
        await eventually(async () => assert(await tourist.evaluate(() => !window.axe)));
        await tourist.sees(".examples button", "More like a detail of three.png");
        await tourist.sees(".bar .hint", "Found in 1 picture.");
        await tourist.evaluate(() => history.back());
        await tourist.sees("dialog[open] .heading", "Quilt");
      });
    }

    test("hundreds of quick steps through the results leave the viewer and the history whole", async () => {
      const tourist = await Tourist.arrive(
        browser,
        `${host.url}#like=cloth/3.png`,
        SCREENS["with a mouse"],
      );
      await tourist.seesFirst("cloth/3.png");
      await tourist.press(".results .tile", "3.png");
      await tourist.sees("dialog[open]");
      const path = await tourist.evaluate(() => {
        const { shadowRoot } = document.querySelector("patch-find");
        for (let step = 0; step < 301; step++) {
          shadowRoot.querySelector(step % 2 ? "button.previous" : "button.next").click();
        }
        return shadowRoot.querySelectorAll(".lists li")[1].dataset.path;
      });
      await tourist.sees("dialog[open] .hint", `Result 2 · ${path}`);
      const fragment = () => tourist.evaluate(() => location.hash);
      await eventually(async () =>
        assert.equal(await fragment(), `#like=cloth/3.png&open=${path}`),
      );
      await tourist.press(".viewer button", "Close");
      await eventually(async () => assert.equal(await fragment(), "#like=cloth/3.png"));
      assert.deepEqual(await tourist.faults(), []);
    });
  });
}
