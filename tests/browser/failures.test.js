// A failure is seen, in a visitor's words, and one press mends it.

import assert from "node:assert/strict";
import { test } from "node:test";

import { eventually } from "./support/browsers.js";
import { draw } from "./support/drawing.js";
import { png } from "./support/encoding.js";
import { isData } from "./support/host.js";
import { build, DETAIL, samplePictures, scraps, write } from "./support/site.js";
import { filesOfTable } from "./support/tables.js";
import { PHONE, serve } from "./support/visitor.js";

const site = build("sample", samplePictures());
const { host, visit } = await serve(site);
const five = write("five.png", draw(5));
const notes = write("notes.jpg", "not a picture");

async function mend(visitor) {
  host.intercept = () => false;
  host.isDown = false;
  await visitor.button("Try again").click();
}

test("folders and tags that do not load are reported, and fetched again", async () => {
  const facets = filesOfTable(site, undefined, "facets");
  host.refuse((path) => facets.includes(path));
  const visitor = await visit();
  await visitor.sees("Some of this page could not load.");
  await visitor.sees("13 pictures");
  await mend(visitor);
  await visitor.page.getByRole("combobox", { name: "Folder" }).selectOption("tiles");
  assert.equal(await visitor.page.locator(".notice").count(), 0);
});

test("so are previews", async () => {
  host.refuse((path) => path.includes("previews/"));
  const visitor = await visit();
  await visitor.sees("Some pictures could not load.");
  await mend(visitor);
  await visitor.tile("cloth/1.png").locator(".loaded").waitFor();
  await eventually(async () =>
    assert.equal(await visitor.page.locator(".broken, .notice").count(), 0),
  );
});

test("a failure that was dismissed is reported when it happens again", async () => {
  const visitor = await visit();
  await visitor.tile("cloth/1.png").waitFor();
  host.refuse(isData);
  for (const words of ["quilt", "tiles"]) {
    await visitor.page.getByRole("searchbox").fill(words);
    await visitor.button("Dismiss").click();
    assert.deepEqual(await visitor.paths(), []);
  }
});

test("further results that do not load are reported, while the first stay", async () => {
  host.folder = build("scraps", scraps(150), "--method", "global:lbp");
  host.alterIndex((index) => ({
    search: (query, options) =>
      options.top > 60 && !window.isBack
        ? Promise.reject(Object.assign(new Error("cannot load"), { kind: "network" }))
        : index.search(query, options),
  }));
  const visitor = await visit("#like=0.png");
  const { page } = visitor;
  await visitor.seesFirst("0.png");
  await page.evaluate(() => scrollTo(0, 1e5));
  await visitor.sees("More results could not load.");
  assert(await page.locator(".results li[aria-posinset='60']").isVisible());
  await page.evaluate(() => (window.isBack = true));
  await visitor.button("Try again").dispatchEvent("click");
  await page.locator(".results li[aria-posinset='61']").waitFor();
  assert.equal(await page.locator(".notice").count(), 0);
});

test("the first try after the network returns works, for a search and for a decoder", async () => {
  const visitor = await visit();
  await visitor.tile("cloth/1.png").locator(".loaded").waitFor();
  host.isDown = true;
  await visitor.pick("cloth/1.png");
  await visitor.sees("The collection cannot be reached.");
  await mend(visitor);
  await visitor.seesFirst("cloth/1.png");

  host.isDown = true;
  await visitor.drop({ files: [five] });
  await visitor.sees("The collection cannot be reached.");
  await mend(visitor);
  await visitor.seesFirst("cloth/5.png");
});

test("a search goes on by itself when the browser is online again", async () => {
  const visitor = await visit();
  await visitor.tile("cloth/1.png").waitFor();
  await visitor.page.context().setOffline(true);
  await visitor.pick("cloth/1.png");
  await visitor.sees("The collection cannot be reached.");
  await visitor.page.context().setOffline(false);
  await visitor.seesFirst("cloth/1.png");
});

test("a picture whose failure was dismissed is not read when the browser is online again", async () => {
  const visitor = await visit();
  const context = visitor.page.context();
  await visitor.tile("cloth/1.png").locator(".loaded").waitFor();
  await visitor.page.waitForLoadState("networkidle");
  await context.setOffline(true);
  await visitor.drop({ files: [five] });
  await visitor.button("Dismiss").click();
  const isReading = () => {
    dispatchEvent(new Event("online"));
    return !document.querySelector("patch-find").shadowRoot.querySelector(".waiting").hidden;
  };
  assert.equal(await visitor.page.evaluate(isReading), false);
});

const PARTS = {
  "a view's script": [/ui\/viewer\.js/, "Reload the page"],
  "the worker": [/engine\/decode\.js/, "Try again"],
  "the wasm": [/patchfind_bg\.wasm/, "Try again"],
  "a style sheet": [/grid\.css/, "Try again"],
  "its words": [/en\.json/, "Try again"],
};
for (const [name, [file, action]] of Object.entries(PARTS)) {
  test(`a page that lacks ${name} starts at the first try, with the search in its link`, async () => {
    host.refuse((path) => file.test(path));
    const visitor = await visit("#like=cloth/1.png");
    await visitor.sees("The search could not start");
    host.reset();
    await visitor.button(action).click();
    await visitor.seesFirst("cloth/1.png");
  });
}

test("a link whose picture cannot be looked up just now is not given up", async () => {
  host.alterIndex((index) => ({
    item: (path) =>
      window.isBack
        ? index.item(path)
        : Promise.reject(Object.assign(new Error(), { kind: "network" })),
  }));
  const visitor = await visit("#like=cloth/1.png");
  await visitor.sees("cannot be shown. The collection cannot be reached.");
  await visitor.page.evaluate(() => (window.isBack = true));
  await visitor.button("Try again").click();
  await visitor.seesFirst("cloth/1.png");
});

for (const [name, device] of Object.entries({ desktop: undefined, phone: PHONE })) {
  test(`on a ${name} an error covers no button, and is seen over an opened result`, async () => {
    const visitor = await visit("#like=cloth/1.png", device);
    await visitor.seesFirst("cloth/1.png");
    await visitor.choose("New picture", notes);
    await visitor.sees("Try another picture.");
    for (const name of ["New picture", "All pictures", "Dismiss"]) {
      assert(await visitor.canPress(visitor.button(name)), name);
    }

    await visitor.pick("cloth/1.png");
    await visitor.drop({ files: [notes] }, visitor.dialog);
    await visitor.sees("Try another picture.");
    for (const name of ["Dismiss", "Close"])
      assert(await visitor.canPress(visitor.button(name)), name);
    await visitor.button("Dismiss").click();
    await visitor.dialog.locator(":focus").waitFor();
  });
}

test("messages name no file of the site, method or decoder, which the console does", async () => {
  const visitor = await visit(`#like=cloth/1.png`);
  const told = () => visitor.page.locator("[role=alert]:has(p)").innerText();
  await visitor.seesFirst("cloth/1.png");
  const bytes = png(draw(5));
  await visitor.drop({ files: [write("bad.png", bytes.fill(7, 45, 400))] });
  await visitor.logs(/the PNG file is corrupt: /);
  assert.equal(
    (await told()).trim(),
    "“bad.png” cannot be used. The file is damaged. Try another picture.",
  );

  host.refuse(isData);
  await visitor.drawBox(DETAIL);
  await visitor.logs(/data\/\w+\.bin/);
  assert.doesNotMatch(await told(), /data\/|404|detail/);
});
