/** @file Has the site's service worker keep this page, so that it opens without a connection. */

const FOLDER = new URL("..", import.meta.url).href;
const SCOPE = new URL("..", FOLDER).href;
const SCRIPT = `${SCOPE}patchfind-offline.js`;

export async function keepOffline() {
  const workers = navigator.serviceWorker;
  // Browsers offer none over plain HTTP, or in some private windows.
  if (!workers) return;
  if (!location.href.startsWith(SCOPE)) throw new Error(`only pages below ${SCOPE} work offline`);
  const { scope, active } = (await workers.getRegistration()) ?? {};
  if (scope?.startsWith(SCOPE) && active && active.scriptURL !== SCRIPT) {
    throw new Error(
      `\`offline\` would displace this site's own service worker, ${active.scriptURL}`,
    );
  }

  const isOurs = () => workers.controller?.scriptURL === SCRIPT;
  if (isOurs()) workers.controller?.postMessage([location.href]);
  workers.addEventListener("controllerchange", () => {
    const fetched = performance.getEntriesByType("resource").map(({ name }) => name);
    const files = fetched.filter(
      (url) => url.startsWith(FOLDER) && !url.startsWith(`${FOLDER}data/`),
    );
    if (isOurs()) workers.controller?.postMessage([location.href, ...files]);
  });
  await workers.register(SCRIPT);
}
