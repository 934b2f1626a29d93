/** @file Keeps the second half of a double click from pressing whatever the first has put there. */

/** @import { App } from "./app.js" */

/** Safari does not count a finger's taps, so two are one if they are this close. */
const TAP_MS = 350;
const TAP_PIXELS = 24;

/**
 * @param {App} app
 * @param {HTMLElement} root
 */
export function dropSecondClicks({ store }, root) {
  /** @type {MouseEvent | undefined} */
  let last;
  /** @type {MouseEvent | undefined} The last click, if that changed the search. */
  let acted;
  let isFinger = false;

  /** @param {MouseEvent} click */
  const onClick = (click) => {
    const isRepeat =
      acted &&
      (click.detail > 1 ||
        (isFinger &&
          click.detail > 0 &&
          click.timeStamp - acted.timeStamp < TAP_MS &&
          Math.hypot(click.x - acted.x, click.y - acted.y) < TAP_PIXELS));
    if (isRepeat) {
      click.preventDefault();
      click.stopPropagation();
    } else {
      [last, acted] = [click, undefined];
    }
  };
  root.addEventListener("click", onClick, { capture: true });
  root.addEventListener("dblclick", (event) => acted && event.stopPropagation(), { capture: true });
  root.addEventListener("pointerdown", ({ pointerType }) => (isFinger = pointerType === "touch"));
  store.subscribe((_state, _previous, step) => {
    if (step === "push" && last && last.eventPhase !== Event.NONE) acted = last;
  });
}
