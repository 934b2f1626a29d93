// What a visitor does on the page.

/**
 * Runs in the browser. Drops a picture, or else chooses the method `detail`, and
 * returns the milliseconds until a box shows, and until the final results and their visible
 * previews are painted.
 * @param {string | undefined} base64
 */
export async function search(base64) {
  const root = /** @type {ShadowRoot} */ (document.querySelector("patch-find")?.shadowRoot);
  const frame = () => new Promise(requestAnimationFrame);
  const dataTransfer = new DataTransfer();
  const bytes = Uint8Array.from(atob(base64 ?? ""), (byte) => byte.charCodeAt(0));
  dataTransfer.items.add(new File([bytes], "query.jpg"));

  const searched = new Promise((resolve) => {
    const watch = { subtree: true, attributeOldValue: true, attributeFilter: ["aria-busy"] };
    new MutationObserver((changes) => {
      const wasBusy = changes.some(({ oldValue }) => oldValue === "true");
      if (wasBusy && root.querySelector(".lists[aria-busy=false]")) resolve(undefined);
    }).observe(root, watch);
  });
  const started = performance.now();
  let rough = NaN;
  const watchBoxes = () => {
    if (root.querySelector(".lists .box:not([hidden])")) rough = performance.now() - started;
    else requestAnimationFrame(watchBoxes);
  };
  if (base64) {
    root.host.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
  } else {
    /** @type {HTMLElement} */ (root.querySelector("input[value=detail]")).click();
    const buttons = [...root.querySelectorAll("button")];
    buttons.find((button) => button.textContent === "Download and search")?.click();
    watchBoxes();
  }
  await searched;
  await frame();
  const previews = [...root.querySelectorAll(".lists img")].filter(
    (preview) => preview.getBoundingClientRect().top < innerHeight,
  );
  await Promise.all(previews.map((preview) => /** @type {HTMLImageElement} */ (preview).decode()));
  await frame();
  return { rough, done: performance.now() - started };
}
