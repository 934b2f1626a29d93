/** A visitor in any of the engines, who knows the page only by its selectors. */

import assert from "node:assert/strict";

import axe from "axe-core";

import { eventually } from "./browsers.js";
import { HEIGHT, WIDTH } from "./drawing.js";
import { png } from "./encoding.js";

export class Tourist {
  static async arrive(browser, url, screen) {
    await browser.open(url, screen);
    await browser.evaluate(() => {
      window.faults = [];
      addEventListener("error", ({ message }) => window.faults.push(message));
      addEventListener("unhandledrejection", ({ reason }) => window.faults.push(String(reason)));
    });
    const tourist = Object.assign(new Tourist(), { browser, evaluate: browser.evaluate });
    await tourist.sees(".start, .search");
    return tourist;
  }

  /** Scrolls to the first such element that is shown, and returns where it is. */
  sees(selector, text = "") {
    const find = (selector, text) => {
      const all = document.querySelector("patch-find").shadowRoot.querySelectorAll(selector);
      const element = [...all].find(
        (it) => it.getClientRects().length > 0 && (it.ariaLabel ?? it.textContent).includes(text),
      );
      element?.scrollIntoView({ block: "center", behavior: "instant" });
      return element ? element.getBoundingClientRect().toJSON() : null;
    };
    return eventually(
      async () =>
        (await this.evaluate(find, selector, text)) ?? assert.fail(`no ${selector} ${text}`),
    );
  }

  async press(selector, text) {
    const { x, y, width, height } = await this.sees(selector, text);
    await this.browser.trace([{ x: x + width / 2, y: y + height / 2 }]);
  }

  /** Draws a box, in the pixels of the query picture. */
  async drawBox([left, top, across, down]) {
    const { x, y, width, height } = await this.sees(".stage .frame");
    const along = (share) => ({
      x: x + ((left + share * across) * width) / WIDTH,
      y: y + ((top + share * down) * height) / HEIGHT,
    });
    await this.browser.trace([0, 0.5, 1].map(along));
  }

  drop(name, picture) {
    return this.evaluate(
      (name, base64) => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(
          new File([Uint8Array.from(atob(base64), (it) => it.charCodeAt(0))], name),
        );
        document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
      },
      name,
      png(picture).toString("base64"),
    );
  }

  /** Waits until no search is running and the results start with these pictures. */
  seesFirst(...paths) {
    const shown = () => {
      const tiles = document
        .querySelector("patch-find")
        .shadowRoot.querySelectorAll(".lists[aria-busy=false] li");
      return Array.from(tiles, (tile) => tile.dataset.path);
    };
    return eventually(async () =>
      assert.deepEqual((await this.evaluate(shown)).slice(0, paths.length), paths),
    );
  }

  /** What axe finds wrong, and what the page has thrown. */
  async faults() {
    if (await this.evaluate(() => !window.axe)) await this.evaluate(axe.source);
    return this.evaluate(async () => {
      const fades = document.querySelector("patch-find").shadowRoot.getAnimations();
      await Promise.allSettled(fades.map(({ finished }) => finished));
      const { violations } = await window.axe.run({ preload: false });
      return [
        ...(window.faults ?? []),
        ...violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`),
      ];
    });
  }
}
