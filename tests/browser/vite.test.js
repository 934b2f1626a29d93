// The npm package in a Vite project, under its dev server and once it is built.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { fileURLToPath } from "node:url";

import * as vite from "vite";

import { launchChromium, PATIENCE_MS } from "./support/browsers.js";
import { draw } from "./support/drawing.js";
import { bmp } from "./support/encoding.js";
import { build, samplePictures, writeFolder } from "./support/site.js";

const root = writeFolder("shop", {
  "package.json": JSON.stringify({ private: true, type: "module" }),
  "index.html": `<!doctype html><script type="module" src="/main.js"></script>`,
  "public/five.bmp": bmp(draw(5)),
  "main.js": `
    import { create, open } from "patchfind";
    async function search() {
      const picture = await (await fetch(import.meta.env.BASE_URL + "five.bmp")).blob();
      const indexes = [await open(), await create([{ path: "own", picture }])];
      const results = await Promise.all(indexes.map((index) => index.search(picture)));
      await (await fetch(results[0].items[0].preview)).blob().then(createImageBitmap);
      return results.map(({ matches }) => matches[0].path).join();
    }
    search().catch(String).then((answer) => (document.title = answer));`,
});
const run = (...args) => execFileSync("npm", args, { cwd: root, encoding: "utf8" });
const tarball = run(
  "pack",
  "--silent",
  fileURLToPath(new URL("../../target/npm", import.meta.url)),
);
run("install", "--offline", "--no-audit", `./${tarball.trim()}`);
cpSync(join(build("sample", samplePictures()), "patchfind"), join(root, "public/patchfind"), {
  recursive: true,
});

const browser = await launchChromium();
after(() => browser.close());

const where = { host: "127.0.0.1", port: 0 };
const config = { root, base: "/shop/", logLevel: "error", server: where, preview: where };
const SERVERS = {
  "under the dev server": async () => (await vite.createServer(config)).listen(),
  "once it is built": () => vite.build(config).then(() => vite.preview(config)),
};
for (const [name, start] of Object.entries(SERVERS)) {
  test(`${name}, a page at any route opens the site in public/ and indexes a picture`, async (t) => {
    const server = await start();
    t.after(() => server.close());
    const page = await browser.newPage();
    await page.goto(`${server.resolvedUrls.local[0]}tiles/star`);
    await page.waitForFunction(() => document.title, null, { timeout: PATIENCE_MS });
    assert.equal(await page.title(), "cloth/5.png,own");
    await page.close();
  });
}
