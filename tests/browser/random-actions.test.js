// Hundreds of seeded actions on a slow, failing network. Whenever the page is let come to rest, its
// results must be those of the query that it shows, and its address that query's.

import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout } from "node:timers/promises";

import { eventually } from "./support/browsers.js";
import { draw, generator, HEIGHT, WIDTH } from "./support/drawing.js";
import { png } from "./support/encoding.js";
import { build, samplePictures } from "./support/site.js";
import { filesOfTable } from "./support/tables.js";
import { serve } from "./support/visitor.js";

const SEED = Number(process.env.SEED ?? 1);
const ROUNDS = 30;
const ACTIONS_A_ROUND = 10;

const pictures = samplePictures();
const { host, visit } = await serve(build("sample", pictures));
const files = Object.fromEntries(
  [3, 8, 40].map((seed) => [`own-${seed}.png`, png(draw(seed)).toString("base64")]),
);

/** Each tells whether it could be done just now. None waits for the page. */
function actionsOf({ page }, random) {
  const any = (list) => list[Math.floor(random() * list.length)];
  const placeOf = (selector) =>
    page.evaluate(
      ([selector, chance]) => {
        const root = document.querySelector("patch-find")?.shadowRoot;
        const places = [...(root?.querySelectorAll(selector) ?? [])].flatMap((element) => {
          const { x, y, width, height } = element.getBoundingClientRect();
          const isReached = element.contains(root.elementFromPoint(x + width / 2, y + height / 2));
          return isReached ? { x, y, width, height } : [];
        });
        return places[Math.floor(chance * places.length)];
      },
      [selector, random()],
    );
  const press = (selector, then) => async () => {
    const place = await placeOf(selector);
    if (!place) return false;
    await page.mouse.click(place.x + place.width / 2, place.y + place.height / 2, {
      clickCount: any([1, 1, 1, 2]),
    });
    await then?.();
    return true;
  };
  const travel = (way) => () =>
    page.evaluate(
      (way) => navigation[way === "back" ? "canGoBack" : "canGoForward"] && !void history[way](),
      way,
    );
  const retype = async () => {
    await page.keyboard.press("ControlOrMeta+A");
    await page.keyboard.press(any(["Delete", "1", "t", "3"]));
  };

  return {
    drop: async () =>
      (await page.locator(".bar").count()) > 0 &&
      page.evaluate(
        ([name, base64]) => {
          const dataTransfer = new DataTransfer();
          dataTransfer.items.add(new File([Uint8Array.fromBase64(base64)], name));
          return document.body.dispatchEvent(
            new DragEvent("drop", { dataTransfer, bubbles: true }),
          );
        },
        any(Object.entries(files)),
      ),
    async box() {
      const frame = await placeOf(".stage .frame");
      if (!frame) return false;
      const moveTo = (low) =>
        page.mouse.move(
          frame.x + (low + 0.3 * random()) * frame.width,
          frame.y + (low + 0.3 * random()) * frame.height,
          { steps: 2 },
        );
      await moveTo(0.05);
      await page.mouse.down();
      await moveTo(0.65);
      await page.mouse.up();
      return true;
    },
    pick: press(".tile"),
    vote: press(".feedback button, .viewer .actions button"),
    close: press(".viewer .button.close, .examples .button.close, .spread > button"),
    words: press("[type=search]", retype),
    folder: async () => {
      const menu = page.getByRole("combobox", { name: "Folder" });
      const index = any([0, 1, 2]);
      return (
        Boolean(await placeOf("select")) &&
        menu.selectOption({ index }, { timeout: 500 }).then(
          () => true,
          () => false,
        )
      );
    },
    weight: press(".weight input", () => page.keyboard.press(any(["Home", "End", "ArrowLeft"]))),
    turned: press(".adjustments [type=checkbox]"),
    back: travel("back"),
    forward: travel("forward"),
    reload: async () => Boolean(await page.reload()),
  };
}

/** Runs in the browser. What a visitor can see of the query and of its results. */
function onScreen([width, height]) {
  const root = document.querySelector("patch-find").shadowRoot;
  const isSearch = !root.querySelector(".search").hidden;
  const view = root.querySelector(isSearch ? ".search" : ".start");
  const all = (selector) => [...view.querySelectorAll(selector)];
  const examples = all(".examples .mat").map((button) => {
    const { hidden, style } = button.querySelector(".box");
    const sides = [style.left, style.top, style.width, style.height];
    return {
      name: button.title.split(" ").at(-1),
      negative: button.title.startsWith("Less"),
      region: hidden
        ? undefined
        : sides.map((side, at) => Math.round((parseFloat(side) * [width, height][at % 2]) / 100)),
    };
  });
  return {
    examples,
    filter: { words: all("[type=search]")[0].value, folder: all("select")[0].value },
    options: isSearch && {
      texture: all(".weight input")[0].valueAsNumber,
      turned: all(".adjustments [type=checkbox]")[0].checked,
    },
    paths: all("li[data-path]").map((tile) => tile.dataset.path),
    isAtRest: !root.querySelector(".waiting:not([hidden])") && all("[aria-busy=true]").length === 0,
    hasFailed: all("[role=alert]").length > 0,
    note: history.state.patchfind.search,
    fragment: location.hash.slice(1),
  };
}

/** Runs in the browser. The paths that the module gives for what is on the screen. */
async function expectedPaths({ examples, filter, options, note, files, paths }) {
  window.index ??= await (await import("./patchfind/patchfind.js")).open();
  if (examples.length === 0)
    return (await window.index.list({ filter })).items.map(({ path }) => path);
  const ruledOut = new URLSearchParams(note).getAll("without");
  const query = examples
    .map(({ name, ...rest }) =>
      name in files
        ? { picture: new Blob([Uint8Array.fromBase64(files[name])]), ...rest }
        : { path: paths.find((path) => `/${path}`.endsWith(`/${name}`)), ...rest },
    )
    .filter(({ path, region }) => region || !ruledOut.includes(path));
  const { matches } = await window.index.search(query, { ...options, filter, top: 60 });
  const isKept = (path) =>
    !ruledOut.includes(path) || query.some((example) => example.path === path);
  return matches.map(({ path }) => path).filter(isKept);
}

test("the results shown are always those of the query shown", async (t) => {
  const [random, luck] = [generator(SEED), generator(SEED + 1)];
  let weather = "fair";
  host.ranges = "honoured";
  host.alter = async (path, bytes) => {
    if (weather === "fair" || !/\.(bin|json|jpg|wasm)\b/.test(path)) return bytes;
    await setTimeout(150 * luck() ** 2);
    return weather === "poor" && luck() < 0.15 ? null : bytes;
  };
  // When it is down, the page can still start, or there would be nothing to do.
  const searched = [
    ...filesOfTable(host.folder, "similar", "signatures"),
    ...filesOfTable(host.folder, "detail", "fine"),
  ];
  const isLost = (path) => searched.includes(path) || /\.jpg|_web_bg/.test(path);
  host.refuse((path) => weather === "down" && isLost(path));

  const visitor = await visit("", { viewport: { width: 1280, height: 1400 } });
  const { page } = visitor;
  const actions = actionsOf(visitor, random);
  const done = [];
  // What cannot be done at once is done when it can, so that no speed of machine leaves a kind out.
  const owed = new Set();
  let [searches, retries] = [0, 0];
  for (let round = 0; round < ROUNDS; round++) {
    // Or nothing would be left to fetch.
    await page.evaluate(async () => (await caches.keys()).forEach((name) => caches.delete(name)));
    weather = ["slow", "poor", "down"][round % 3];
    if (weather !== "slow") await page.reload();
    for (let tries = 0; done.length < (round + 1) * ACTIONS_A_ROUND && tries < 200; tries++) {
      const names = Object.keys(actions);
      for (const name of owed.add(names[Math.floor(random() * names.length)])) {
        if (!(await actions[name]())) continue;
        owed.delete(name);
        done.push(name);
      }
      await setTimeout(60 * random() ** 2);
    }
    // Its decoder is lost, so these rounds are sure to end in a failure.
    if (round % 6 === 2) await eventually(async () => assert(await actions.drop()));

    // Or a search would end well only because the network has come back in time.
    const hasEnded = async () => assert((await page.evaluate(onScreen, [WIDTH, HEIGHT])).isAtRest);
    if (weather === "down") await eventually(hasEnded);
    weather = "fair";
    await eventually(async () => {
      for (const button of await visitor.button("Try again").all()) {
        await button.dispatchEvent("click", {}, { timeout: 500 });
        retries++;
      }
      const shown = await page.evaluate(onScreen, [WIDTH, HEIGHT]);
      const story = `round ${round}, after ${done.slice(-ACTIONS_A_ROUND)}: ${JSON.stringify(shown)}`;
      assert(shown.isAtRest, story);
      const expected = await page
        .evaluate(expectedPaths, { ...shown, files, paths: Object.keys(pictures) })
        .catch((error) => {
          assert(shown.hasFailed && /too small/.test(error.message), error);
          return [];
        });
      assert.deepEqual(shown.paths, expected, story);

      const noted = new URLSearchParams(shown.note);
      assert.equal(shown.fragment, noted.has("own") ? "" : shown.note, story);
      assert.deepEqual(
        noted.getAll("box"),
        shown.examples.flatMap(({ region }) => region?.join() ?? []),
        story,
      );
      assert.equal(noted.get("words") ?? "", shown.filter.words, story);
      assert.equal(Number(noted.get("texture") ?? 0.5), shown.options.texture ?? 0.5, story);
      assert.deepEqual(await page.evaluate(onScreen, [WIDTH, HEIGHT]), shown, story);
      if (shown.examples.length > 0) searches++;
    });
  }
  t.diagnostic(
    `${done.length} actions, ${searches} searches compared, ${retries} presses of Try again`,
  );
  t.diagnostic(
    Array.from(Map.groupBy(done, String), ([name, all]) => `${name} ${all.length}`).join(", "),
  );
  assert.deepEqual(new Set(done), new Set(Object.keys(actions)));
  assert(done.length > 250 && searches > 10 && retries > 3);
});
