/** @file Takes pictures, links and folders that are dropped or pasted. */

/** @import { App } from "./app.js" */

import { h, hasFocus } from "./dom.js";
import { icon } from "./icons.js";

/**
 * Listens on the whole window only if the element is the page.
 * @param {App} app
 * @param {HTMLElement} root
 * @returns The veil that invites the drop.
 */
export function acceptTransfers({ intake, ownFolder, words, settings: { page, signal } }, root) {
  const invitation = h("p", {}, icon("picture"), words.say("welcome.drop"));
  const veil = h("div", { class: "veil", hidden: true }, invitation);
  const area = page ? document.documentElement : root;
  /** Entering a child comes before leaving its parent, so the drag has left when this is 0. */
  let depth = 0;

  /** @type {(type: `drag${"enter" | "over" | "leave"}` | "drop", act: (data: DataTransfer) => void) => void} */
  const on = (type, act) => {
    /** @param {DragEvent} event */
    const listener = (event) => {
      const data = event.dataTransfer;
      if (!data?.types.some((kind) => kind === "Files" || kind === "text/uri-list")) return;
      event.preventDefault();
      act(data);
      veil.hidden = depth === 0;
    };
    area.addEventListener(type, listener, { signal });
  };
  on("dragenter", () => depth++);
  on("dragleave", () => (depth = Math.max(0, depth - 1)));
  on("dragover", (data) => (data.dropEffect = "copy"));
  on("drop", (data) => {
    depth = 0;
    const entries = [...data.items].flatMap((item) => item.webkitGetAsEntry() ?? []);
    if (entries.some((entry) => entry.isDirectory)) ownFolder.takeDropped(entries);
    else if (data.files.length > 0) intake.search([...data.files]);
    else intake.searchLink(pictureLink(data), words.say("picture.linked"));
  });

  /** @param {ClipboardEvent} event */
  const paste = (event) => {
    const pointedAt = root.matches(":hover") && document.activeElement === document.body;
    const files = [...(event.clipboardData?.files ?? [])];
    if (files.length === 0 || !(page || hasFocus(root) || pointedAt)) return;
    event.preventDefault();
    intake.search(files);
  };
  document.addEventListener("paste", paste, { signal });
  return veil;
}

/**
 * A picture that is itself a link is dragged as that link; its own address is in the markup.
 * @param {DataTransfer} data
 */
function pictureLink(data) {
  const markup = new DOMParser().parseFromString(data.getData("text/html"), "text/html");
  const address = markup.querySelector("img")?.getAttribute("src");
  return address && /^[a-z]+:/i.test(address) ? address : data.getData("url");
}
