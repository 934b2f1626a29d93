// What is shown is one search: nothing late, nothing left over, and all of it in the history.

import assert from "node:assert/strict";
import { test } from "node:test";

import { eventually } from "./support/browsers.js";
import { crop, draw, paste } from "./support/drawing.js";
import { BLANK_PAGE } from "./support/host.js";
import { build, DETAIL, samplePictures, write } from "./support/site.js";
import { PHONE, serve } from "./support/visitor.js";

const patch = crop(draw(3), DETAIL);
const pictures = {
  ...samplePictures(),
  "rug.png": paste(draw(1001), patch, 10, 90),
  "sash.png": paste(draw(1002), patch, 90, 10),
};
const metadata = write("items.csv", `path,url\ncloth/5.png,${BLANK_PAGE}\n`);
const { host, visit } = await serve(build("sample", pictures, "--metadata", metadata));
const five = write("five.png", draw(5));

const slider = ({ page }) => page.getByRole("slider", { name: "Colour or texture" });
const examples = ({ page }) => page.locator(".examples li");

const NEWER = {
  "a picture from the gallery": async (visitor) => {
    await visitor.button("All pictures").click();
    await visitor.pick("cloth/1.png");
  },
  "a box": (visitor) => visitor.drawBox(DETAIL),
  "a link": ({ page }) => page.evaluate(() => (location.hash = "like=cloth/1.png&words=1")),
};
for (const [name, search] of Object.entries(NEWER)) {
  test(`a slow picture does not replace a newer search with ${name}`, async () => {
    host.alterIndex((index) => ({
      async preview(picture) {
        const shown = await index.preview(picture);
        await new Promise((go) => (window.letThrough = go));
        return shown;
      },
    }));
    // A picture that is too large to store arrives the moment that it is let through.
    const withIndex = host.alter;
    host.alter = (path, bytes) =>
      path.endsWith("kept-pictures.js")
        ? String(bytes).replace("> LARGEST_BYTES", "> 0")
        : withIndex(path, bytes);
    const visitor = await visit("#like=cloth/1.png");
    const { page } = visitor;
    await visitor.seesFirst("cloth/1.png");
    await visitor.drop({ files: [five] });
    await visitor.sees("Reading your picture");
    await search(visitor);
    await page.getByText("Reading your picture").waitFor({ state: "hidden" });
    await eventually(() => page.evaluate(() => window.letThrough()));
    await visitor.seesFirst("cloth/1.png");
    assert.match(page.url(), /like=cloth\/1/);
  });
}

test("a new search has none of the last one's filter, weight or mirroring", async () => {
  for (const address of [
    "#folder=tiles&words=4",
    "#like=tiles/2.png&folder=tiles&texture=0&turned=1",
  ]) {
    const visitor = await visit(address);
    await visitor.drop({ files: [five] });
    await visitor.seesFirst("cloth/5.png");
    assert.equal(await slider(visitor).inputValue(), "0.5");
    assert(!(await visitor.page.getByLabel("mirrored or turned").isChecked()));
    assert.equal(await visitor.page.getByRole("searchbox").inputValue(), "");
  }
});

test("nor has it the letters that were typed a moment before", async () => {
  const visitor = await visit();
  const { page } = visitor;
  await visitor.tile("cloth/1.png").waitFor();
  await page.clock.install();
  await page.clock.pauseAt(Date.now() + 30_000);
  await page.getByRole("searchbox").fill("1");
  await visitor.tile("cloth/1.png").getByRole("button").dispatchEvent("click");
  await page.clock.runFor(1000);
  assert.equal(page.url(), `${host.url}#like=cloth/1.png`);
});

test("a chosen method stays for the next search, where a phone shows it too", async () => {
  const visitor = await visit("#like=cloth/1.png&method=similar", PHONE);
  await visitor.drop({ files: [five] });
  await visitor.seesFirst("cloth/5.png");
  await visitor.button("Overall look: go back to the usual search").tap();
  await visitor.sees("Found in 1 picture.");
});

test("back undoes words, weight, mirroring and a moved box, each in one step", async () => {
  const visitor = await visit(`#like=cloth/3.png&box=${DETAIL}`);
  const { page } = visitor;
  const changes = [
    [/words=clo/, () => page.getByRole("searchbox").pressSequentially("clo", { delay: 250 })],
    [/texture=1/, () => slider(visitor).press("End")],
    [/turned=1/, () => page.getByLabel("mirrored or turned").check()],
    [/box=7/, () => visitor.drag([100, 80], [132, 100])],
  ];
  const addresses = [];
  for (const [address, change] of changes) {
    await visitor.seesFirst("cloth/3.png");
    addresses.push(page.url());
    await change();
    await page.waitForURL(address);
  }
  for (const address of addresses.toReversed()) {
    await page.goBack();
    assert.equal(page.url(), address);
  }
  await visitor.seesResultsOf([{ path: "cloth/3.png", region: DETAIL }]);
  assert.equal(await page.getByRole("searchbox").inputValue(), "");
  assert.equal(await slider(visitor).inputValue(), "0.5");
});

test("the visitor's own picture outlasts a reload, and a visit to a result's page", async () => {
  const visitor = await visit();
  const { page } = visitor;
  await visitor.drop({ files: [five] });
  await visitor.drawBox(DETAIL);
  await visitor.sees("Found in 1 picture.");
  const box = await visitor.rectOf(visitor.searchBox);
  await page.reload();
  await visitor.sees("five.png");
  assert.deepEqual(await visitor.rectOf(visitor.searchBox), box);

  await visitor.sees("Found in 1 picture.");
  await visitor.pick("cloth/5.png");
  await visitor.dialog.getByRole("link").click();
  await page.waitForURL(host.url + BLANK_PAGE);
  await page.goBack();
  await visitor.dialog.getByRole("img", { name: "five.png" }).waitFor();
  assert.equal(page.url(), host.url);
  await page.goBack();
  await page.goBack();
  await visitor.searchBox.waitFor({ state: "hidden" });
  await visitor.seesFirst("cloth/5.png");
});

test("what is stored of it tells another tab nothing", async () => {
  const visitor = await visit();
  await visitor.drop({ files: [five] });
  await visitor.seesFirst("cloth/5.png");
  const other = await visitor.page.context().newPage();
  await other.goto(host.url + BLANK_PAGE);
  await eventually(async () => {
    const stored = await other.evaluate(async () => {
      const resultOf = (request) =>
        new Promise((end) => (request.onsuccess = () => end(request.result)));
      const [{ name }] = await indexedDB.databases();
      const all = (await resultOf(indexedDB.open(name)))
        .transaction(name)
        .objectStore(name)
        .getAll();
      const texts = (await resultOf(all)).map((bytes) => new TextDecoder("latin1").decode(bytes));
      return [...texts, ...Object.values(sessionStorage), ...Object.values(localStorage)];
    });
    assert.equal(stored.length, 1);
    assert.doesNotMatch(stored[0], /IHDR|five\.png/);
  });
});

test("two boxes on one picture are still on it after a reload", async () => {
  const visitor = await visit();
  await visitor.drop({ files: [five] });
  await visitor.drawBox(DETAIL);
  await visitor.button("Add a box").click();
  await visitor.page.reload();
  await visitor.page.locator(".stage .box.alike").waitFor();
  await visitor.button("Remove box").click();
  await eventually(async () => assert.equal(await examples(visitor).count(), 1));
});

test("a picture that is slow to be added does not cancel the next search", async () => {
  host.alterIndex((index) => ({
    async preview(picture) {
      await new Promise((go) => (window[picture.name] = go));
      return index.preview(picture);
    },
  }));
  const visitor = await visit("#like=cloth/1.png");
  const letThrough = (name) =>
    eventually(() => visitor.page.evaluate((name) => window[name](), name));
  await visitor.choose("Add a picture", write("added.png", draw(2)));
  await visitor.choose("New picture", five);
  await letThrough("added.png");
  await eventually(() => assert(host.requests.some((path) => path.endsWith("_web_bg.wasm"))));
  await letThrough("five.png");
  await visitor.seesFirst("cloth/5.png");
  assert.equal(await examples(visitor).count(), 1);
});

test("the visitor's picture is deleted a day later, and the page then says so", async () => {
  const visitor = await visit();
  const { page } = visitor;
  await visitor.drop({ files: [five] });
  await visitor.seesFirst("cloth/5.png");
  await page.clock.setSystemTime(Date.now() + 25 * 3600_000);
  await page.reload();
  await visitor.sees("Your picture is no longer on this page.");
  await visitor.sees("15 pictures");
});

test("less like a found detail rules out that picture, and leaves the others as they were", async () => {
  const visitor = await visit(`#like=cloth/3.png&box=${DETAIL}`);
  await visitor.sees("Found in 3 other pictures.");
  const others = (await visitor.paths()).filter((path) => path !== "rug.png").slice(0, 8);
  await visitor.button("Less like this", visitor.tile("rug.png")).click();
  await visitor.sees("Found in 2 other pictures.");
  await visitor.seesFirst(...others);
  await visitor.page.reload();
  await visitor.seesFirst(...others);
  await visitor.button("Remove rug.png").click();
  await visitor.sees("Found in 3 other pictures.");
});

for (const vote of ["More like this", "Less like this"]) {
  test(`a double click on "${vote}" votes once`, async () => {
    const visitor = await visit("#like=cloth/1.png&method=similar");
    const { mouse } = visitor.page;
    const [, , , path] = await visitor.seesResultsOf([{ path: "cloth/1.png" }], {
      method: "similar",
    });
    await visitor.button(vote, visitor.tile(path)).hover();
    // The results change between the two clicks, as they do under a slower hand.
    for (const clickCount of [1, 2]) {
      await mouse.down({ clickCount });
      await mouse.up({ clickCount });
      await visitor.page.waitForURL(/png.*like=/);
      await visitor.seesFirst();
    }
    assert.equal(await examples(visitor).count(), 2);
    assert(await visitor.dialog.isHidden());
  });
}

test("the viewer shows the example that a result matches, or else all of them", async () => {
  const visitor = await visit(
    "#like=tiles/2.png&like=cloth/7.png&unlike=cloth/9.png&method=similar",
  );
  const shown = () =>
    visitor.dialog.locator(".query img").evaluateAll((all) => all.map(({ alt }) => alt));
  await visitor.seesFirst();
  await visitor.pick("cloth/7.png");
  assert.deepEqual(await shown(), ["7.png"]);
  await visitor.button("Close").click();
  await visitor.pick((await visitor.paths())[3]);
  assert.deepEqual(await shown(), ["2.png", "7.png"]);

  const detail = `#like=tiles/2.png&box=0,0,99,99&without=rug.png&like=cloth/3.png&box=${DETAIL}`;
  await visitor.page.goto(`${host.url}${detail}&open=sash.png`);
  await eventually(async () => assert.deepEqual(await shown(), ["3.png"]));
});

test("a method with parameters is offered, runs, and is in a link", async () => {
  const method = "detail,cells=384";
  host.folder = build("tuned", samplePictures(), "--method", "similar", "--method", method);
  const visitor = await visit(`#like=cloth/3.png&box=${DETAIL}`);
  await visitor.sees("Found in 1 other picture.");
  await visitor.page.getByText("Other ways to search").click();
  await visitor.radio("A detail, at any size").check();
  await visitor.page.reload();
  await visitor.seesResultsOf([{ path: "cloth/3.png", region: DETAIL }], { method });
  await visitor.button("A detail, at any size: go back to the usual search").waitFor();
});

test("when the browser refuses to note the history, the page goes on and notes it later", async () => {
  const visitor = await visit("#like=cloth/1.png");
  const { page, dialog } = visitor;
  const [, , third] = await visitor.seesResultsOf([{ path: "cloth/1.png" }]);
  await page.evaluate(() => {
    history.pushState = history.replaceState = () => {
      throw new DOMException("more than 100 times per 10 seconds", "SecurityError");
    };
  });
  await visitor.pick("cloth/1.png");
  for (const key of ["ArrowRight", "ArrowRight"]) await page.keyboard.press(key);
  assert.equal(await dialog.getByRole("heading").innerText(), third.split("/").at(-1));
  await page.evaluate(() => delete history.pushState && delete history.replaceState);
  await page.waitForURL(`${host.url}#like=cloth/1.png&open=${third}`);
  await page.goBack();
  await dialog.waitFor({ state: "hidden" });
  assert.equal(page.url(), `${host.url}#like=cloth/1.png`);
});
