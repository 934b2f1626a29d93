/** Uses the page in Chromium as a visitor does. */

import assert from "node:assert/strict";
import { after, afterEach, before } from "node:test";

import { eventually, launchChromium, PATIENCE_MS } from "./browsers.js";
import { HEIGHT, WIDTH } from "./drawing.js";
import { Host } from "./host.js";

export const DESKTOP = { viewport: { width: 1280, height: 900 } };
export const PHONE = { viewport: { width: 390, height: 800 }, hasTouch: true, isMobile: true };

/**
 * Shares a browser and a host among a file's tests. A test fails if its page throws, or asks
 * another origin for anything.
 */
export async function serve(site) {
  const host = await Host.start(site);
  const visitors = [];
  let browser;
  before(async () => (browser = await launchChromium()));
  afterEach(async () => {
    const left = visitors.splice(0);
    await Promise.all(left.map(({ page }) => page.context().close()));
    host.reset();
    assert.deepEqual(
      left.flatMap(({ faults }) => faults),
      [],
    );
  });
  after(async () => {
    host.stop();
    await browser.close();
  });

  async function visit(address = "", device = DESKTOP) {
    const context = await browser.newContext({ reducedMotion: "reduce", ...device });
    context.setDefaultTimeout(PATIENCE_MS);
    const visitor = new Visitor(await context.newPage(), host.url);
    visitors.push(visitor);
    await visitor.page.goto(new URL(address, host.url).href);
    return visitor;
  }
  return { host, visit };
}

class Visitor {
  faults = [];
  /** What the page has told its owner. */
  logged = [];
  origins;

  constructor(page, url) {
    this.page = page;
    this.origins = [new URL(url).origin];
    this.dialog = page.getByRole("dialog");
    this.searchBox = page.getByRole("application", { name: "Search box" });
    page.on("console", (message) => this.logged.push(message.text()));
    page.on("pageerror", (error) => this.faults.push(error.stack));
    page.context().on("request", (request) => {
      const { origin, protocol } = new URL(request.url());
      if (protocol !== "file:" && !this.origins.includes(origin)) this.faults.push(request.url());
    });
  }

  button(name, within = this.page) {
    return within.getByRole("button", { name, exact: true });
  }

  radio(name) {
    return this.page.getByRole("radio", { name });
  }

  /** The tile of a picture, in the gallery or among the results. */
  tile(path) {
    return this.page.locator(`li[data-path=${JSON.stringify(path)}]:visible`);
  }

  pick(path) {
    return this.tile(path).getByRole("button").first().click();
  }

  sees(text) {
    const shown = this.page.locator(":visible:not(.unseen)");
    return this.page.getByText(text).and(shown).first().waitFor();
  }

  /** Waits until the console has told the site's owner of this. */
  logs(cause) {
    return eventually(() => assert.match(this.logged.join("\n"), cause));
  }

  /** Whether a press in the middle of the element would reach it. */
  canPress(locator) {
    return locator.evaluate((element) => {
      const { x, y, width, height } = element.getBoundingClientRect();
      return element.contains(
        element.getRootNode().elementFromPoint(x + width / 2, y + height / 2),
      );
    });
  }

  /** The paths of the tiles that exist now, in one list or in all. */
  paths(name) {
    const tiles = this.page.getByRole("list", { name }).locator("li[data-path]");
    return tiles.evaluateAll((tiles) => tiles.map((tile) => tile.dataset.path));
  }

  /** Waits until no search is running and the results start with these pictures. */
  seesFirst(...paths) {
    return eventually(async () => {
      assert(await this.page.locator(".lists[aria-busy=false]").isVisible(), "no results yet");
      assert.deepEqual((await this.paths()).slice(0, paths.length), paths);
    });
  }

  /** Waits until the results start as the module's do for this query. */
  async seesResultsOf(query, options) {
    const matches = await this.page.evaluate(
      async ([query, options]) => {
        window.index ??= await (await import("./patchfind/patchfind.js")).open();
        return (await window.index.search(query, { top: 60, ...options })).matches;
      },
      [query, options],
    );
    const paths = matches.slice(0, 8).map(({ path }) => path);
    await this.seesFirst(...paths);
    return paths;
  }

  /** What the module matches to a file, given as bytes. */
  searchWithModule(bytes, options) {
    return this.page.evaluate(
      async ([base64, options]) => {
        window.index ??= await (await import("./patchfind/patchfind.js")).open();
        const picture = new Blob([Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0))]);
        return (await window.index.search(picture, options)).matches;
      },
      [bytes.toString("base64"), options],
    );
  }

  /** The addresses of the pieces of data that the browser keeps for later visits. */
  keptPieces() {
    return this.page.evaluate(async () => {
      const stores = await Promise.all((await caches.keys()).map((name) => caches.open(name)));
      const requests = await Promise.all(stores.map((store) => store.keys()));
      return requests
        .flat()
        .map(({ url }) => url)
        .filter((url) => url.includes("/data/"));
    });
  }

  /** Starts afresh, as if on a first visit. */
  async forgetAll() {
    await this.page.reload();
    await this.page.evaluate(async () => {
      for (const name of await caches.keys()) await caches.delete(name);
    });
  }

  async choose(button, files) {
    const chooser = this.page.waitForEvent("filechooser");
    await this.button(button).click();
    await (await chooser).setFiles(files);
  }

  /** Drags `{ files }` or `{ items }` in from outside the browser, once the page is ready. */
  async drop(data, target = this.page.locator("h1")) {
    await this.page.locator(".start:visible, .search:visible").waitFor();
    const { x, y, width, height } = await target.boundingBox();
    const event = {
      x: x + width / 2,
      y: y + height / 2,
      data: { items: [], dragOperationsMask: 1, ...data },
    };
    for (const type of ["dragEnter", "dragOver", "drop"]) {
      await this.#send("Input.dispatchDragEvent", { type, ...event });
    }
  }

  async copyPicture(png) {
    await this.page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
    await this.page.evaluate(
      async (bytes) => {
        const picture = new Blob([Uint8Array.from(bytes)], { type: "image/png" });
        await navigator.clipboard.write([new ClipboardItem({ "image/png": picture })]);
      },
      [...png],
    );
  }

  /** Where a pixel of the query picture is on the screen. */
  async onScreen([x, y]) {
    const frame = await this.page.locator(".stage .frame").boundingBox();
    return { x: frame.x + (x / WIDTH) * frame.width, y: frame.y + (y / HEIGHT) * frame.height };
  }

  /** Drags the mouse between two pixels of the query picture. */
  async drag(from, to, { release = true } = {}) {
    const [start, end] = [await this.onScreen(from), await this.onScreen(to)];
    await this.page.mouse.move(start.x, start.y);
    await this.page.mouse.down();
    await this.page.mouse.move(end.x, end.y, { steps: 3 });
    if (release) await this.page.mouse.up();
  }

  async swipe(from, to) {
    const [start, end] = [await this.onScreen(from), await this.onScreen(to)];
    const half = { x: (start.x + end.x) / 2, y: (start.y + end.y) / 2 };
    await this.touch(["touchStart", start], ["touchMove", half], ["touchMove", end], ["touchEnd"]);
  }

  /** Each step is the type of an event, and the places of the fingers. */
  async touch(...steps) {
    for (const [type, ...touchPoints] of steps) {
      await this.#send("Input.dispatchTouchEvent", { type, touchPoints });
    }
  }

  drawBox([x, y, width, height], options) {
    return this.drag([x, y], [x + width, y + height], options);
  }

  /** The box as it is drawn over its picture, in that picture's pixels. */
  rectOf(box) {
    return box.evaluate(
      (box, [width, height]) => {
        const [inner, outer] = [box, box.closest(".frame")].map((part) =>
          part.getBoundingClientRect(),
        );
        const [across, down] = [width / outer.width, height / outer.height];
        const [x, y] = [(inner.x - outer.x) * across, (inner.y - outer.y) * down];
        return [x, y, inner.width * across, inner.height * down].map(Math.round);
      },
      [WIDTH, HEIGHT],
    );
  }

  #session;
  async #send(command, parameters) {
    this.#session ??= await this.page.context().newCDPSession(this.page);
    await this.#session.send(command, parameters);
  }
}
