/**
 * Runs in the browser. Scrolls to each control of the page or of its open dialog, and lists those
 * that are off the screen, covered, or too small for their words or for a finger.
 */
export function faultsOfLayout() {
  const { shadowRoot } = document.querySelector("patch-find");
  const area = shadowRoot.querySelector("dialog[open]") ?? shadowRoot;
  const { clientWidth, scrollWidth } = document.documentElement;
  const faults = scrollWidth > clientWidth ? [`the page is ${scrollWidth} wide`] : [];
  if (area.scrollWidth > area.clientWidth) faults.push("the dialog scrolls sideways");

  for (const control of area.querySelectorAll("button, a, select, summary, label, [type=range]")) {
    const isFolded = control.closest("details:not([open]) > div");
    if (control.getClientRects().length === 0 || isFolded) continue;
    // Tiles come and go as the page scrolls, so the first stands for all.
    if (control.closest(".grid > li:not(:first-child)")) continue;
    control.scrollIntoView({ block: "center", inline: "nearest", behavior: "instant" });
    const { left, right, top, width, height } = control.getBoundingClientRect();
    const reaches = (share) =>
      control.contains(shadowRoot.elementFromPoint(left + share * width, top + height / 2));
    const problems = {
      "is off the screen": left < -1 || right > clientWidth + 1,
      "is covered": ![0.2, 0.5, 0.8].every(reaches),
      "is too small": Math.min(width, height) < 23.5,
      "is narrower than its words":
        control.matches(".button") && control.scrollWidth > control.clientWidth + 1,
    };
    const name = (control.ariaLabel ?? control.textContent).slice(0, 30);
    for (const [problem, isSo] of Object.entries(problems))
      if (isSo) faults.push(`${name} ${problem}`);
  }
  for (const scroller of [
    document.documentElement,
    ...shadowRoot.querySelectorAll(".panel, dialog"),
  ]) {
    scroller.scrollTop = 0;
  }
  return faults;
}
