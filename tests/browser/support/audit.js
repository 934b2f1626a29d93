import axe from "axe-core";

/** What axe finds wrong with the page as it is now. */
export async function violationsOn(page) {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => window.axe.run({ preload: false }));
  return violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`);
}
