/** @file Asks again for pictures that did not load, and says so if they still do not. */

/** @import { App } from "./app.js" */

const PAUSE_MS = 700;

/**
 * @param {App} app
 * @param {HTMLElement} root
 */
export function watchPreviews({ notices, words, store }, root) {
  /** @type {WeakSet<HTMLImageElement>} */
  const retried = new WeakSet();
  const broken = () =>
    /** @type {NodeListOf<HTMLImageElement>} */ (root.querySelectorAll(".broken > img"));
  const retry = () => broken().forEach(reload);
  const review = () => broken().length === 0 && notices.withdraw(watchPreviews);

  /** @param {Event} event */
  const onError = ({ target }) => {
    if (!(target instanceof HTMLImageElement)) return;
    if (!retried.has(target)) {
      retried.add(target);
      setTimeout(() => target.isConnected && reload(target), PAUSE_MS);
    } else if (!notices.hasFailed(watchPreviews)) {
      notices.report(watchPreviews, { text: words.say("notice.noPictures"), retry });
    }
  };
  // Neither event bubbles.
  root.addEventListener("error", onError, { capture: true });
  root.addEventListener("load", () => setTimeout(review), { capture: true });
  store.subscribe(() => setTimeout(review));
}

/** @param {HTMLImageElement} image */
function reload(image) {
  const { src } = image;
  image.removeAttribute("src");
  image.src = src;
}
