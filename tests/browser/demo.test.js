// The demo's first screen.

import assert from "node:assert/strict";
import { test } from "node:test";

import { demoSite } from "./support/site.js";
import { serve } from "./support/visitor.js";

const { visit } = await serve(await demoSite());

test("every example succeeds, and one is a slanted photo that is found", async () => {
  const visitor = await visit();
  const { page } = visitor;
  const examples = page.locator(".try");
  await examples.first().waitFor();
  const labels = await examples.allInnerTexts();
  assert.deepEqual(labels, ["Find from a photo", "Find detail", "Find similar", "Find detail"]);

  for (const [at, label] of labels.entries()) {
    await examples.nth(at).click();
    await page.locator(".lists[aria-busy=false] li").first().waitFor();
    const summary = await page.locator(".results .bar .hint").innerText();
    if (label === "Find detail") {
      assert.match(summary, /^Found in \d+ other picture/);
    } else if (label === "Find similar") {
      const leading = (await visitor.paths()).slice(0, 7);
      assert(leading.filter((path) => path.startsWith("zellige/")).length >= 6, `${leading}`);
    } else {
      assert.match(summary, /^Found in \d picture/);
      await visitor.seesFirst("patchworks/09.jpg");
    }
    await visitor.button("All pictures").click();
  }
});
