/** @file A picture in a frame of its own shape, so that boxes can be laid over it. */

/** @import { Rect } from "../patchfind.js" */
/** @import { Source } from "./state.js" */

import { h } from "./dom.js";
import { icon } from "./icons.js";

/**
 * @param {Source} source
 * @param {string} [alt] Empty where a caption names the picture.
 */
export function frame(source, alt = "") {
  const image = h("img", { src: source.preview, alt, decoding: "async", draggable: "false" });
  const element = h("span", { class: "frame" }, image);
  element.style.setProperty("--ratio", String(source.width / source.height));
  const standIn = icon("picture");
  image.addEventListener("load", () => {
    element.className = "frame loaded";
    standIn.remove();
  });
  image.addEventListener("error", () => {
    element.className = "frame broken";
    image.after(standIn);
  });
  return element;
}

/**
 * A frame with a box on it, if there is one.
 * @param {Source} source
 * @param {Rect | undefined} rect
 * @param {string} [alt]
 */
export function boxedFrame(source, rect, alt) {
  const element = frame(source, alt);
  element.append(place(h("span", { class: "box" }), rect, source));
  return element;
}

/**
 * Lays an element over part of a frame, or hides it.
 * @param {HTMLElement} element
 * @param {Rect | undefined} rect
 * @param {Source} source
 */
export function place(element, rect, source) {
  element.hidden = !rect;
  if (rect) {
    const [x, y, width, height] = rect;
    element.style.left = `${(100 * x) / source.width}%`;
    element.style.top = `${(100 * y) / source.height}%`;
    element.style.width = `${(100 * width) / source.width}%`;
    element.style.height = `${(100 * height) / source.height}%`;
  }
  return element;
}

/**
 * The publisher's link for a picture, if it has one.
 * @param {import("./words.js").Say} say
 * @param {Source} source
 * @param {string} kind
 */
export function publisherLink(say, source, kind) {
  if (!("url" in source) || !source.url) return [];
  return [
    h(
      "a",
      { class: `button ${kind}`, href: source.url, draggable: "false" },
      say("viewer.link"),
      icon("out"),
    ),
  ];
}
