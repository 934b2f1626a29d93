/** @file Has the site's service worker keep this page, so that it opens without a connection. */

const FOLDER = new URL("..", import.meta.url).href;

export async function keepOffline() {
  // Browsers offer none over plain HTTP, or in some private windows.
  if (!navigator.serviceWorker) return;
  await navigator.serviceWorker.register(new URL("../patchfind-offline.js", FOLDER));
  const { active } = await navigator.serviceWorker.ready;
  const handOver = () => {
    const fetched = performance.getEntriesByType("resource").map(({ name }) => name);
    const ours = fetched.filter(
      (url) => url.startsWith(FOLDER) && !url.startsWith(`${FOLDER}data/`),
    );
    active?.postMessage([location.href, ...ours]);
  };
  if (navigator.serviceWorker.controller) active?.postMessage([location.href]);
  else navigator.serviceWorker.addEventListener("controllerchange", handOver, { once: true });
}
