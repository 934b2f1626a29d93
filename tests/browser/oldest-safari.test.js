// The page uses nothing that Safari 16.4 lacks, going by MDN's tables and by Lightning CSS.

import assert from "node:assert/strict";
import { globSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import support from "@mdn/browser-compat-data" with { type: "json" };
import { transform } from "lightningcss";

import { draw } from "./support/drawing.js";
import { png } from "./support/encoding.js";
import { build, DETAIL, samplePictures, write, writeFolder } from "./support/site.js";
import { serve } from "./support/visitor.js";

const [MAJOR, MINOR] = [16, 4];

const metadata = write("items.csv", "path,url\nquilt.png,q.html\ntiles/0.png,q.html\n");
const site = build("sample", samplePictures(), "--metadata", metadata);
const { host, visit } = await serve(site);

function isLacking({ __compat }) {
  const hasIt = ({ version_added: added, version_removed, flags, prefix, alternative_name }) =>
    added &&
    !(version_removed || flags || prefix || alternative_name) &&
    parseFloat(added.replace("≤", "")) <= MAJOR + MINOR / 10;
  return __compat && ![__compat.support.safari].flat().some(hasIt);
}

test("its style sheets need no translating, and rely on no newer property", () => {
  const sheets = globSync(join(site, "**/*.css")).map((filename) => ({
    filename,
    code: readFileSync(filename),
  }));
  assert(sheets.length > 5);
  const newer = new Set();
  for (const sheet of sheets) {
    const forSafari = (major, minor) =>
      String(transform({ ...sheet, targets: { safari: (major << 16) | (minor << 8) } }).code);
    assert.equal(forSafari(MAJOR, MINOR), forSafari(26, 0), sheet.filename);
    for (const [, name] of String(sheet.code).matchAll(/^ +([a-z][a-z-]+):\s/gm)) {
      if (isLacking(support.css.properties[name] ?? {})) newer.add(name);
    }
  }
  // Each of these is a nicety, or stands beside its prefixed form.
  const harmless = [
    "accent-color",
    "forced-color-adjust",
    "overflow-anchor",
    "scrollbar-gutter",
    "scrollbar-width",
    "user-select",
  ];
  assert.deepEqual([...newer.difference(new Set(harmless))], []);
});

test("its scripts work without any of the newer interfaces", async () => {
  const lacking = Object.entries({ ...support.api, ...support.javascript.builtins }).flatMap(
    ([name, members]) =>
      isLacking(members)
        ? [[name]]
        : Object.keys(members)
            .filter((key) => isLacking(members[key]))
            .map((key) => [name, key]),
  );
  const remove = (lacking) => {
    // Safari has the first on phones, which its desktop's tables leave out. Playwright needs the other.
    const isSpared = ([name, key]) => name.startsWith("Touch") || key === "checkVisibility";
    for (const [name, key] of lacking.filter((feature) => !isSpared(feature))) {
      const owner = name === "TypedArray" ? Object.getPrototypeOf(Int8Array) : globalThis[name];
      if (!key) delete globalThis[name];
      else if (key.endsWith("_static")) delete owner?.[key.replace("_static", "")];
      else if (owner)
        for (const holder of [owner, owner.prototype ?? {}]) Reflect.deleteProperty(holder, key);
    }
  };
  const prelude = `(${remove})(${JSON.stringify(lacking)});`;
  host.alter = (path, bytes) => {
    if (path === "linked.png") return png(draw(3));
    return path.endsWith("engine/error.js") ? `${prelude}${bytes}` : bytes;
  };
  const visitor = await visit();
  const { page } = visitor;
  await visitor.pick("cloth/1.png");
  assert.equal(await page.evaluate(() => typeof URL.canParse), "undefined");
  await visitor.drop({
    items: [
      { mimeType: "text/uri-list", data: host.url },
      { mimeType: "text/html", data: `<img src="${host.url}linked.png">` },
    ],
  });
  await visitor.seesFirst("cloth/3.png");
  await visitor.drawBox(DETAIL);
  await visitor.sees("Found in 2 pictures.");
  await page.reload();
  await visitor.sees("Found in 2 pictures.");
  await visitor.pick("quilt.png");
  await page.getByRole("checkbox", { name: "Heat map" }).check();
  await visitor.button("Zoom in").click();
  await visitor.button("0.png", visitor.dialog).click();
  await visitor.button("Search with this").click();
  await visitor.seesFirst("tiles/0.png");
  await visitor.drop({ files: [writeFolder("own", samplePictures(2))] });
  await visitor.sees(/^3 pictures/);
});
