/** @file Puts the views together, and moves between the gallery and a search. */

/** @import { Collection } from "./collection.js" */
/** @import { State } from "./state.js" */
/** @import { Words } from "./words.js" */

import { h, hasFocus } from "./dom.js";
import { dropSecondClicks } from "./double-click.js";
import { Errands } from "./errands.js";
import { keepFocus } from "./focus.js";
import { folderBar } from "./folder-bar.js";
import { gallery } from "./gallery.js";
import { followHistory } from "./history.js";
import { Intake } from "./intake.js";
import { Notices } from "./notices.js";
import { keepOffline } from "./offline.js";
import { OwnFolder } from "./own-folder.js";
import { watchPreviews } from "./previews.js";
import { queryPanel } from "./query-panel.js";
import { followRebuilds } from "./rebuilds.js";
import { resultsView } from "./results.js";
import { scrollingOf } from "./scrolling.js";
import { QUERY_FIELDS, Searcher } from "./searcher.js";
import { atStart } from "./state.js";
import { Store } from "./store.js";
import { acceptTransfers } from "./transfer.js";
import { Viewer } from "./viewer.js";
import { welcome } from "./welcome.js";

/**
 * @typedef {object} Settings
 * @property {boolean} page Whether the element has the window to itself.
 * @property {boolean} history Whether it may use the address and the history.
 * @property {boolean} offline Whether the page should open without a connection.
 * @property {string[]} examples The owner's searches for the first screen.
 * @property {number} headingLevel
 * @property {AbortSignal} signal Ends everything that it has started.
 */

/**
 * @typedef {object} Core
 * @property {Settings} settings
 * @property {Words} words
 * @property {Store<State>} store
 * @property {Notices} notices
 * @property {Errands} errands
 */

/**
 * What the views share.
 * @typedef {Core & Parts} App
 * @typedef {object} Parts
 * @property {Collection} site Its latest build.
 * @property {Searcher} searcher
 * @property {Intake} intake
 * @property {OwnFolder} ownFolder
 * @property {ReturnType<typeof scrollingOf>} scrolling
 * @property {(text: string) => HTMLElement} heading
 */

/**
 * @param {HTMLElement} root
 * @param {Collection} site
 * @param {Words} words
 * @param {Settings} settings
 */
export async function startApp(root, site, words, settings) {
  const store = new Store(atStart(site));
  const notices = new Notices(words, settings.signal);
  const core = { settings, words, store, notices, errands: new Errands(store, settings.signal) };
  store.subscribe((_state, _previous, step) => {
    if (step === "push" || step === "restore") notices.clearProblem();
  });
  /** @type {App} */
  const app = {
    ...core,
    site,
    searcher: new Searcher(core),
    intake: new Intake(core),
    ownFolder: new OwnFolder(core),
    scrolling: scrollingOf(root, settings),
    heading: (text) =>
      h("div", { class: "heading", role: "heading", "aria-level": settings.headingLevel }, text),
  };
  followRebuilds(app);
  if (settings.history) await followHistory(app);
  settings.signal.throwIfAborted();
  root.replaceChildren(
    acceptTransfers(app, root),
    folderBar(app),
    ...screens(app, root),
    new Viewer(app).element,
    app.ownFolder.dialog,
  );
  notices.showIn(root);
  watchPreviews(app, root);
  keepFocus(root);
  dropSecondClicks(app, root);
  if (settings.offline) keepOffline().catch(console.error);
}

/**
 * The first screen and the search, of which one is shown.
 * @param {App} app
 * @param {HTMLElement} root
 */
function screens(app, root) {
  const { store, scrolling } = app;
  const [pictures, panel, results] = [gallery(app), queryPanel(app), resultsView(app)];
  const start = h("div", { class: "start" }, welcome(app), pictures.element);
  const search = h("div", { class: "search" }, panel.element, results);
  let galleryOffset = 0;

  /** @param {State} state */
  const show = ({ examples }) => {
    start.hidden = examples.length > 0;
    search.hidden = !start.hidden;
  };
  show(store.value);

  store.subscribe((state, previous) => {
    const [now, before] = [state.examples[0]?.source, previous.examples[0]?.source];
    if (state.collection !== previous.collection) scrolling.offset = galleryOffset = 0;
    if (now === before) {
      if (now && QUERY_FIELDS.some((key) => state[key] !== previous[key]))
        scrolling.reveal(results);
      return;
    }
    const hadFocus = hasFocus(root);
    if (!before) galleryOffset = scrolling.offset;
    show(state);
    scrolling.offset = now ? 0 : galleryOffset;
    pictures.grid.show();
    // After the other views have heard of the change: an open dialog would keep the focus.
    if (hadFocus) {
      queueMicrotask(() =>
        now ? panel.heading.focus({ preventScroll: true }) : pictures.grid.focus(),
      );
    }
  });
  return [start, search, panel.dialog];
}
