/** @file A dialog that fills most of the screen. Its owner closes it, when told to. */

import { h, iconButton } from "./dom.js";

/**
 * @param {import("./app.js").App} app
 * @param {string} name Its class, and the start of its title's id.
 * @param {() => void} onClose
 */
export function largeDialog(app, name, onClose) {
  const title = app.heading("");
  Object.assign(title, { id: `${name}-title`, dir: "auto" });
  const close = iconButton(app.words.say("viewer.close"), onClose, "close");
  close.autofocus = true;
  const top = h("div", { class: "dialog-top" }, h("div", {}, title), close);
  const body = h("div", { class: "dialog-body", tabindex: -1 }, top);
  const element = h("dialog", { class: `large ${name}`, "aria-labelledby": title.id }, body);

  // A browser may close a dialog whatever it is told, as at a second Esc.
  element.addEventListener("cancel", onClose);
  /** @param {MouseEvent} event */
  const isOutside = ({ target, x, y }) => {
    const { left, top, right, bottom } = element.getBoundingClientRect();
    return target === element && (x < left || x > right || y < top || y > bottom);
  };
  // A drag that ends outside is a click there too.
  let beganOutside = false;
  element.addEventListener("pointerdown", (event) => (beganOutside = isOutside(event)));
  element.addEventListener("click", (event) => beganOutside && isOutside(event) && onClose());
  return { element, body, title, close };
}
