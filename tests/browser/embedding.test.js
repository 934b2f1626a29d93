// The element as a guest in someone else's page.

import assert from "node:assert/strict";
import { test } from "node:test";

import { eventually } from "./support/browsers.js";
import { draw } from "./support/drawing.js";
import { png } from "./support/encoding.js";
import { build, samplePictures, write } from "./support/site.js";
import { serve } from "./support/visitor.js";

const { host, visit } = await serve(build("sample", samplePictures()));
const five = write("five.png", draw(5));

function visitShop(attributes = "", style = "") {
  const files = {
    "shop/page.html": `<!doctype html><html lang="en"><title>Shop</title>
      <link rel="stylesheet" href="shop.css">
      <h1>Shop</h1><textarea></textarea><a href="#contact">Contact</a>
      <script type="module" src="../patchfind/patch-find.js"></script>
      <patch-find ${attributes}></patch-find>
      <footer id="contact">Contact us</footer>`,
    "shop/shop.css": `button { display: none } ${style}`,
  };
  host.alter = (path, bytes) => files[path.split("?")[0]] ?? bytes;
  return visit("shop/page.html?lang=en");
}

test("two lines put the search in a page, whose address and scrolling it leaves alone", async () => {
  const visitor = await visitShop();
  const { page } = visitor;
  const footprint = () =>
    page.evaluate(() => [location.href, history.length, scrollY, document.body.scrollHeight]);
  await visitor.sees("13 pictures");
  const before = await footprint();
  await visitor.pick("cloth/3.png");
  await visitor.seesFirst("cloth/3.png");
  assert.deepEqual(await footprint(), before);
  assert.deepEqual(await page.getByRole("heading", { level: 1 }).allInnerTexts(), ["Shop"]);
});

test("it takes only the drops and pastes that are meant for it", async () => {
  const visitor = await visitShop();
  const { page } = visitor;
  await page.evaluate(() => {
    window.taken = [];
    for (const type of ["dragover", "drop", "paste"]) {
      addEventListener(type, (event) => {
        if (type !== "dragover") window.taken.push(event.defaultPrevented);
        event.preventDefault();
      });
    }
  });
  await visitor.drop({ files: [five] });
  await page.locator("textarea").click();
  await visitor.copyPicture(png(draw(8)));
  await page.keyboard.press("ControlOrMeta+V");
  await eventually(async () =>
    assert.deepEqual(await page.evaluate(() => window.taken), [false, false]),
  );

  await visitor.drop({ files: [five] }, page.getByText("Search with a picture"));
  await visitor.seesFirst("cloth/5.png");
  await page.getByRole("heading", { name: "Looks similar" }).click();
  await page.keyboard.press("ControlOrMeta+V");
  await visitor.seesFirst("tiles/8.png");
});

test("with history it keeps the page's query, and the page's anchors keep the search", async () => {
  const visitor = await visitShop("history");
  const { page } = visitor;
  await visitor.pick("cloth/3.png");
  assert.equal(page.url(), `${host.url}shop/page.html?lang=en#like=cloth/3.png`);
  await page.getByRole("link", { name: "Contact" }).click();
  await visitor.seesFirst("cloth/3.png");
  await page.goBack();
  await page.goBack();
  await visitor.sees("13 pictures");
});

test("variables style it, and an attribute ranks its headings", async () => {
  const style = "patch-find { --patchfind-accent: rgb(120, 0, 60); --patchfind-height: 500px }";
  const visitor = await visitShop('heading-level="3" src="../patchfind/"', style);
  const colour = (button) => getComputedStyle(button).backgroundColor;
  assert.equal(await visitor.button("Choose a picture").evaluate(colour), "rgb(120, 0, 60)");
  assert.equal((await visitor.page.locator("patch-find").boundingBox()).height, 500);
  await visitor.page.getByRole("heading", { level: 3, name: "Search with a picture" }).waitFor();
});

test("removing it stops its worker, and putting it back starts it again", async () => {
  const visitor = await visitShop();
  const { page } = visitor;
  await visitor.sees("13 pictures");
  const element = await page.locator("patch-find").elementHandle();
  await element.evaluate((element) => element.remove());
  await eventually(() => assert.equal(page.workers().length, 0));
  await element.evaluate((element) => document.body.append(element));
  await visitor.pick("cloth/3.png");
  await visitor.seesFirst("cloth/3.png");
});

const PARENTS = {
  "a row": "display: flex",
  "a centred column": "display: flex; flex-direction: column; align-items: center",
  "a centred grid": "display: grid; justify-content: center",
  "a grid with a sidebar": "display: grid; grid-template-columns: auto auto",
};
for (const [name, style] of Object.entries(PARENTS)) {
  test(`it takes the room that there is in ${name}`, async () => {
    const visitor = await visitShop(
      "",
      `body { ${style} } body > :not(h1, patch-find) { display: none }`,
    );
    await visitor.pick("cloth/3.png");
    await visitor.seesFirst("cloth/3.png");
    const { x, width } = await visitor.page.locator("patch-find").boundingBox();
    assert(width > 1000 && x + width <= 1280, `${width} from ${x}`);
  });
}

test("the page's font size, spacing and direction leave it as it is", async () => {
  const layoutUnder = async (style) => {
    const visitor = await visitShop("", `body > :not(patch-find) { display: none } ${style}`);
    await visitor.pick("cloth/3.png");
    await visitor.seesFirst("cloth/3.png");
    return visitor.page.locator(".search :is(button, li, .heading):visible").evaluateAll((parts) =>
      parts.map((part) => {
        const { x, y, width, height } = part.getBoundingClientRect();
        return [x, y, width, height].map(Math.round).join();
      }),
    );
  };
  const plain = await layoutUnder("");
  assert(plain.length > 20);
  for (const style of [
    "font-size: 62.5%; direction: rtl",
    "font-size: 28px; letter-spacing: 2px; text-transform: uppercase",
  ]) {
    assert.deepEqual(await layoutUnder(`html { ${style} }`), plain, style);
  }
});

test("its owner may choose the first screen's examples", async () => {
  const examples = "photo=../five.png like=gone.png like=cloth/3.png&amp;box=40,30,140,120";
  const visitor = await visitShop(`examples="${examples}"`);
  const page = host.alter;
  host.alter = (path, bytes) => (path === "five.png" ? png(draw(5)) : page(path, bytes));
  await visitor.button("Find detail: 3.png").click();
  await visitor.sees("Found in 1 other picture.");
  await visitor.button("All pictures").click();
  assert.equal(await visitor.page.locator(".try").count(), 2);
  await visitor.button("Find from a photo").click();
  await visitor.seesFirst("cloth/5.png");
});
