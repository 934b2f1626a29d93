/** @file Keeps the keyboard's place when the control that has it is removed or hidden. */

/**
 * The focus goes to the nearest part around that control which is still shown, and can take it.
 * @param {HTMLElement} root
 */
export function keepFocus(root) {
  /** @type {HTMLElement[]} The focused control, and then what holds it. */
  let path = [];
  /** @param {Element} element */
  const isShown = (element) => element.getClientRects().length > 0;

  root.addEventListener("focusin", (event) => {
    path = event.composedPath().filter((node) => node instanceof HTMLElement);
  });
  root.addEventListener("focusout", ({ target }) => {
    // A browser may say this just before it removes the control.
    queueMicrotask(() => {
      const [last] = path;
      if (last === target && isShown(last) && !last.matches(":focus")) path = [];
    });
  });

  const mend = () => {
    const [last, ...around] = path;
    if (!last || isShown(last)) return;
    path = [];
    const { activeElement } = document;
    if (activeElement !== document.body && !last.matches(":focus")) return;
    const dialog = root.querySelector("dialog[open]");
    const takesFocus = (/** @type {HTMLElement} */ part) =>
      part.hasAttribute("tabindex") && isShown(part) && (!dialog || dialog.contains(part));
    const landing =
      around.find(takesFocus) ??
      /** @type {HTMLElement | null} */ (dialog?.querySelector(".dialog-body"));
    landing?.focus({ preventScroll: true });
  };
  new MutationObserver(mend).observe(root, {
    subtree: true,
    childList: true,
    attributeFilter: ["hidden", "open"],
  });
}
