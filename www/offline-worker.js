// The service worker of a site that is built with `--offline`. It always asks the network first, so
// it can never hold a visitor back on an old build. Data is not its job: the engine keeps that.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const { scope } = worker.registration;
const FOLDER = `${scope}patchfind/`;
const MANIFEST = `${FOLDER}index.json`;

/** Caches: the scripts of one version; the pages that asked, with the manifest; and previews. */
const PREFIX = `patchfind-offline ${scope}`;
const PAGES = `${PREFIX} pages`;
const PREVIEWS = `${PREFIX} previews`;
const MOST_PREVIEWS = 2000;

/** A network that has not sent the page by then is not asked for its other files for a while. */
const PATIENCE_MS = 4000;
const SILENCE_MS = 20_000;
let silentUntil = 0;

/**
 * Called by the script that a build writes beside the page.
 * @param {{ version: string, files: string[] }} app
 */
function keepForOffline({ version, files }) {
  const scripts = `${PREFIX} ${version}`;
  /** @param {string} url */
  const cacheOf = (url) => {
    if (url.startsWith(`${FOLDER}previews/`)) return PREVIEWS;
    return url.startsWith(FOLDER) && url !== MANIFEST ? scripts : PAGES;
  };

  worker.addEventListener("install", (event) => {
    const requests = files.map((name) => new Request(scope + name, { cache: "no-cache" }));
    event.waitUntil(caches.open(scripts).then((cache) => cache.addAll(requests)));
    worker.skipWaiting();
  });

  worker.addEventListener("activate", (event) => {
    event.waitUntil(
      Promise.all([deleteCaches([scripts, PAGES, PREVIEWS]), caches.open(PAGES)]).then(() =>
        worker.clients.claim(),
      ),
    );
  });

  // A page names itself, and what it fetched before this worker could see.
  worker.addEventListener("message", (event) => {
    /** @param {string} url */
    const add = async (url) => keep(cacheOf(url), url, await fetch(url));
    const others = /** @type {string[]} */ (event.data).map(keyOf);
    const added = add(MANIFEST).then(() => Promise.allSettled(others.map(add)));
    event.waitUntil(added.then(dropOldestPreviews, () => {}));
  });

  worker.addEventListener("fetch", (event) => {
    const { url, method, mode } = event.request;
    const isOurs = url.startsWith(FOLDER) && !url.startsWith(`${FOLDER}data/`);
    if (method !== "GET" || !(isOurs || mode === "navigate")) return;
    event.respondWith(answer(event, cacheOf(keyOf(url))));
  });
}

/**
 * @param {FetchEvent} event
 * @param {string} cacheName
 */
async function answer(event, cacheName) {
  const { request } = event;
  const isVisit = request.mode === "navigate";
  const url = keyOf(request.url);
  const kept = await caches.match(url, { cacheName, ignoreVary: true });
  if (kept && !isVisit && Date.now() < silentUntil) return kept;

  const checked = isVisit && leaveIfTurnedOff();
  const fetched = fetch(request).then(async (response) => {
    await checked;
    if (kept || url.startsWith(FOLDER)) event.waitUntil(keep(cacheName, url, response.clone()));
    return response;
  });
  if (!kept) return fetched;
  const late = new Promise((end) => isVisit && setTimeout(end, PATIENCE_MS));
  const response = await Promise.race([fetched, late]).catch(() => undefined);
  if (isVisit) silentUntil = response ? 0 : Date.now() + SILENCE_MS;
  return response instanceof Response && response.status < 500 ? response : kept;
}

/**
 * @param {string} cacheName
 * @param {string} url
 * @param {Response} response
 */
async function keep(cacheName, url, response) {
  const isStandIn = url.startsWith(FOLDER) && isPage(response);
  if (response.status !== 200 || response.redirected || isStandIn) return;
  // A worker that has left still serves the pages that are open.
  if (!(await caches.has(PAGES))) return;
  const before = await caches.match(url, { cacheName, ignoreVary: true });
  if (before && cacheName !== PAGES) return;
  if (before && url === MANIFEST && (await before.text()) !== (await response.clone().text())) {
    // They may show pictures that the new build has removed.
    await caches.delete(PREVIEWS);
  }
  await (await caches.open(cacheName)).put(url, response);
}

async function dropOldestPreviews() {
  const cache = await caches.open(PREVIEWS);
  for (const request of (await cache.keys()).slice(0, -MOST_PREVIEWS)) await cache.delete(request);
}

/** Browsers go on running a worker whose script has been removed. */
async function leaveIfTurnedOff() {
  const script = await fetch(location.href, { cache: "no-cache" }).catch(() => Response.error());
  if (![404, 410].includes(script.status) && !(script.ok && isPage(script))) return;
  await worker.registration.unregister();
  await deleteCaches([]);
}

/** @param {string[]} except */
async function deleteCaches(except) {
  for (const name of await caches.keys()) {
    if (name.startsWith(`${PREFIX} `) && !except.includes(name)) await caches.delete(name);
  }
}

/**
 * Some hosts send one in place of a missing file.
 * @param {Response} response
 */
function isPage({ headers }) {
  return Boolean(headers.get("Content-Type")?.startsWith("text/html"));
}

/**
 * A query makes another page, but only another try at one of our files.
 * @param {string} url
 */
function keyOf(url) {
  return url.split(url.startsWith(FOLDER) ? /[?#]/ : "#")[0];
}

Object.assign(self, { keepForOffline });
