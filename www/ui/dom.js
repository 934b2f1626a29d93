/** @file Builds elements. Strings only ever become text nodes, so users' text stays text. */

import { icon } from "./icons.js";

/** @typedef {Record<string, string | number | boolean | undefined>} Attributes */

/**
 * An element. Attributes that are `false` or `undefined` are left out.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} [attributes]
 * @param {...(Node | string)} children
 */
export function h(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value === undefined || value === false) continue;
    element.setAttribute(name, value === true ? "" : String(value));
  }
  element.append(...children);
  return element;
}

/**
 * @param {string} label
 * @param {() => void} onClick
 * @param {{ kind?: string, icon?: import("./icons.js").IconName }} [look]
 */
export function button(label, onClick, look = {}) {
  const element = h("button", { type: "button", class: `button ${look.kind ?? ""}` }, label);
  if (look.icon) element.prepend(icon(look.icon));
  element.addEventListener("click", () => onClick());
  return element;
}

/**
 * A button that shows only an icon.
 * @param {string} label
 * @param {() => void} onClick
 * @param {import("./icons.js").IconName} name
 */
export function iconButton(label, onClick, name) {
  const element = button("", onClick, { kind: `icon-only ${name}`, icon: name });
  element.ariaLabel = element.title = label;
  return element;
}

/**
 * A checkbox with its label.
 * @param {string} label
 * @param {(checked: boolean) => void} onChange
 */
export function checkbox(label, onChange) {
  const input = h("input", { type: "checkbox" });
  input.addEventListener("change", () => onChange(input.checked));
  return { input, element: h("label", { class: "check" }, input, label) };
}

/**
 * Whether the keyboard's focus is on the element or inside it.
 * @param {Element} element
 */
export function hasFocus(element) {
  return element.contains(/** @type {ShadowRoot} */ (element.getRootNode()).activeElement);
}

/**
 * Whether a key press belongs to the browser's or the system's shortcuts.
 * @param {KeyboardEvent} event
 */
export function isShortcut(event) {
  return event.altKey || event.ctrlKey || event.metaKey;
}

/**
 * 1 for the arrow key that goes on in the element's direction of reading, and -1 for the other.
 * @param {KeyboardEvent} event
 * @param {Element} element
 */
export function stepOf({ key }, element) {
  const step = { ArrowLeft: -1, ArrowRight: 1 }[key] ?? 0;
  return getComputedStyle(element).direction === "rtl" ? -step : step;
}
