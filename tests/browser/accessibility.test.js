// What keyboards and screen readers meet.

import assert from "node:assert/strict";
import { test } from "node:test";

import { violationsOn } from "./support/audit.js";
import { eventually } from "./support/browsers.js";
import { build, DETAIL, samplePictures, write } from "./support/site.js";
import { DESKTOP, PHONE, serve } from "./support/visitor.js";

const metadata = write("items.csv", "path,title,url,tags\nquilt.png,Quilt,quilt.html,sewn\n");
const { visit } = await serve(build("sample", samplePictures(), "--metadata", metadata));

async function audit(page, view) {
  assert.deepEqual(await violationsOn(page), [], view);
}

for (const colorScheme of ["light", "dark"]) {
  for (const [name, device] of Object.entries({ desktop: DESKTOP, phone: PHONE })) {
    test(`axe finds no violation on a ${name} in the ${colorScheme} theme`, async () => {
      const visitor = await visit("", { ...device, colorScheme });
      const { page } = visitor;
      await visitor.tile("cloth/1.png").waitFor();
      await page.getByRole("button", { name: "Find detail" }).first().waitFor();
      await audit(page, "start");

      await page.goto(`${page.url()}#like=cloth/3.png&box=${DETAIL}&unlike=tiles/8.png`);
      await visitor.seesFirst("cloth/3.png");
      if (device === PHONE) await visitor.button("Options").click();
      await page.getByText("Other ways to search").click();
      await audit(page, "results");

      if (device === PHONE) await visitor.button("Options").click();
      await visitor.pick("quilt.png");
      await visitor.dialog.getByRole("checkbox", { name: "Heat map" }).check();
      await visitor.dialog.getByRole("img", { name: "Heat map" }).waitFor();
      await audit(page, "opened result");
    });
  }
}

test("the keyboard goes from the gallery to a result and back, and never loses its place", async () => {
  const visitor = await visit();
  const { page } = visitor;
  const press = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  const focusedOn = (locator) => locator.and(page.locator(":focus")).waitFor();
  const mainButton = (path) => visitor.tile(path).getByRole("button").first();
  await visitor.tile("cloth/1.png").waitFor();

  await page.getByRole("combobox", { name: "Tag" }).focus();
  await press("Tab", "ArrowRight", "ArrowRight");
  await focusedOn(mainButton("cloth/3.png"));
  await press("Enter");
  await focusedOn(page.getByRole("heading", { name: "Your search" }));
  await visitor.seesFirst("cloth/3.png");
  await eventually(async () =>
    assert.match(await page.getByRole("status").innerText(), /13 results/),
  );

  const [, second] = await visitor.paths();
  await page.getByRole("combobox", { name: "Tag" }).focus();
  await press("Tab", "ArrowRight", "Enter");
  await focusedOn(visitor.button("Close"));
  await press("Escape");
  await focusedOn(mainButton(second));

  await visitor.button("All pictures").press("Enter");
  await focusedOn(mainButton("cloth/3.png"));
});

test("the keyboard keeps its place when results or examples change", async () => {
  const visitor = await visit(`#like=cloth/3.png&box=${DETAIL}`);
  const { page } = visitor;
  const restsIn = async (part) => {
    await visitor.seesFirst();
    await page.locator(`${part}:focus-within`).first().waitFor();
    assert(await page.locator(".root :focus").isVisible());
  };
  await visitor.sees("Found in 1 other picture.");
  const [, , third, fourth] = await visitor.paths();
  await visitor.button("More like this", visitor.tile(third)).press("Enter");
  await restsIn(".results");
  await visitor.button("Less like this", visitor.tile("quilt.png")).press("Enter");
  await restsIn(".results");
  await visitor.tile(fourth).getByRole("button").first().press("Enter");
  await visitor.button("Less like this", visitor.dialog).press("Enter");
  await restsIn(".results");

  for (let left = 3; left > 0; left--) {
    await page.locator(".examples .button.close").last().press("Enter");
    await restsIn(".panel");
  }
  await page.getByRole("searchbox").fill("nothing has this");
  await visitor.button("Clear the filter").press("Enter");
  await restsIn(".results");
});
