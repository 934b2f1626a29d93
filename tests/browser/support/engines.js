/**
 * The three engines behind one small interface: `open(url, screen)`, `evaluate`, `trace` (a finger
 * or the mouse through some places), `screenshot` and `close`.
 */

import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";

import puppeteer from "puppeteer-core";

import { eventually, findChromium, findProgram, PATIENCE_MS } from "./browsers.js";
import { BLANK_PAGE } from "./host.js";

export const ENGINES = {
  Chromium: () =>
    withPuppeteer({
      executablePath: findChromium(),
      args: process.getuid?.() === 0 ? ["--no-sandbox"] : [],
    }),
  Firefox: () =>
    withPuppeteer({
      browser: "firefox",
      executablePath: findProgram("FIREFOX", ["firefox", "firefox-esr"]),
    }),
  WebKit: withWebKit,
};

async function withPuppeteer(options) {
  const browser = await puppeteer.launch({ ...options, timeout: PATIENCE_MS });
  let page;
  let isTouched;
  return {
    async open(url, { width, height, hasTouch = false }) {
      await page?.close();
      page = await browser.newPage();
      isTouched = hasTouch;
      await page.setViewport({
        width,
        height,
        ...(!options.browser && { hasTouch, isMobile: hasTouch }),
      });
      await page.goto(url, { timeout: PATIENCE_MS });
    },
    evaluate: (...call) => page.evaluate(...call),
    async trace([first, ...rest]) {
      if (isTouched) {
        const finger = await page.touchscreen.touchStart(first.x, first.y);
        for (const { x, y } of rest) await finger.move(x, y);
        return finger.end();
      }
      await page.mouse.move(first.x, first.y);
      await page.mouse.down();
      for (const { x, y } of rest) await page.mouse.move(x, y);
      await page.mouse.up();
    },
    screenshot: () => page.screenshot(),
    close: () => browser.close(),
  };
}

/** WebKitGTK, through its WebDriver, on a screen of its own. */
async function withWebKit() {
  const port = await freePort();
  const program = findProgram("WEBKIT_DRIVER", ["WebKitWebDriver"]);
  const driver = spawn(
    "xvfb-run",
    ["--auto-servernum", "--server-args=-screen 0 1400x1100x24", program, `--port=${port}`],
    {
      stdio: "ignore",
      detached: true,
    },
  );
  const send = async (method, path, body) => {
    const response = await fetch(`http://127.0.0.1:${port}${path}`, {
      method,
      body: JSON.stringify(body),
    });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${path}: ${value.error}: ${value.message}`);
    return value;
  };
  await eventually(() => send("GET", "/status"));
  const { sessionId } = await send("POST", "/session", { capabilities: {} });
  const post = (path, body) => send("POST", `/session/${sessionId}/${path}`, body);
  await post("timeouts", { script: PATIENCE_MS });
  await post("window/rect", { width: 1400, height: 1050 });

  const evaluate = (code, ...args) =>
    post("execute/sync", {
      script: typeof code === "string" ? code : `return (${code})(...arguments)`,
      args,
    });
  let isTouched;
  return {
    // Its window is never narrower than 447 pixels, so the screen is a frame.
    async open(url, { width, height, hasTouch }) {
      isTouched = hasTouch;
      await post("url", { url: new URL(BLANK_PAGE, url).href });
      await evaluate(addFrame, url, width, height);
      await post("frame", { id: 0 });
    },
    evaluate,
    async trace(places) {
      if (isTouched && places.length > 1) return evaluate(dragFinger, places);
      const [first, ...rest] = places.map(({ x, y }) => ({
        type: "pointerMove",
        x: Math.round(x),
        y: Math.round(y),
      }));
      const actions = [
        first,
        { type: "pointerDown", button: 0 },
        ...rest,
        { type: "pointerUp", button: 0 },
      ];
      await post("actions", { actions: [{ type: "pointer", id: "mouse", actions }] });
    },
    screenshot: async () =>
      Buffer.from(await send("GET", `/session/${sessionId}/screenshot`), "base64"),
    async close() {
      await send("DELETE", `/session/${sessionId}`).finally(() => process.kill(-driver.pid));
    },
  };
}

function addFrame(src, width, height) {
  const frame = Object.assign(document.createElement("iframe"), { src, width, height });
  Object.assign(frame.style, { position: "fixed", inset: 0, border: 0 });
  document.body.append(frame);
  return new Promise((loaded) => (frame.onload = () => loaded(null)));
}

/** The driver has only a mouse, so a finger's events are made in the page. */
function dragFinger(places) {
  const target = document
    .querySelector("patch-find")
    .shadowRoot.elementFromPoint(places[0].x, places[0].y);
  const send = (type, { x: clientX, y: clientY }) => {
    const finger = { pointerId: 7, pointerType: "touch", isPrimary: true, clientX, clientY };
    target.dispatchEvent(new PointerEvent(type, { ...finger, bubbles: true, composed: true }));
  };
  places.forEach((place, at) => send(at === 0 ? "pointerdown" : "pointermove", place));
  send("pointerup", places.at(-1));
}

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}
