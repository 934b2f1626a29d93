/** @file Keeps the browser's history and address in step with the search. */

/** @import { App } from "./app.js" */
/** @import { State } from "./state.js" */

import { addressOf, fromText, isOurs, toText } from "./address.js";
import { currentNote, HistoryWriter } from "./history-writer.js";
import { canPass } from "./notices.js";
import { atStart } from "./state.js";

/**
 * `before` is the entry that this one was pushed from.
 * @typedef {{ key: number, state: State, before?: Entry }} Entry
 */

/**
 * Resolves once the search in the current entry, if any, is the state.
 * @param {App} app
 */
export async function followHistory(app) {
  const { store, notices, errands, intake, ownFolder, words, settings } = app;
  const writer = new HistoryWriter();
  /**
   * The entries made since the page loaded. Going to one of them takes no network.
   * @type {Map<number | undefined, Entry>}
   */
  const entries = new Map();
  /** @type {Entry | undefined} */
  let current;
  /** Whether a step back that the page itself took is still under way. */
  let returning = false;

  /** @type {(step: "push" | "replace", state: State, url?: string) => void} */
  function record(step, state, url = addressOf(state)) {
    // Unlike a counter, this does not repeat the keys of entries from before a reload.
    if (step === "push" || !current) current = { key: Math.random(), state, before: current };
    current.state = state.moving ? { ...state, moving: false } : state;
    entries.set(current.key, current);
    writer.write(step, { key: current.key, ...noteOf(state) }, url);
  }

  async function restore() {
    writer.forget();
    current = entries.get(currentNote().key);
    const known = current?.state;
    if (returning) {
      returning = false;
      if (!isSame(store.value, known)) record("push", store.value);
    } else if (known && [app.site, ownFolder.collection].includes(known.collection)) {
      errands.begin();
      store.update(known, "restore");
      if (noteOf(known).search !== currentNote().search) record("replace", known);
    } else {
      await restoreFromText();
    }
  }

  async function restoreFromText() {
    const { search: noted, inOwnFolder } = currentNote();
    const text = noted ?? location.hash.slice(1);
    if (noted === undefined && !isOurs(text)) return record("replace", store.value, location.href);

    const [signal, before] = [errands.begin(), store.value];
    /** @param {string} id */
    const recall = (id) => intake.recall(id);
    const reading = fromText(text, app.site, recall);
    const [outcome] = await Promise.allSettled([
      notices.during(words.say("notice.opening"), reading, signal),
    ]);
    // The visitor has done something else, or the site has been built again.
    if (signal.aborted || (store.value !== before && current)) return;

    if (outcome.status === "fulfilled") {
      store.update({ ...outcome.value, collection: app.site }, "restore");
      if (inOwnFolder) notices.problem(words.say("folder.forgotten"));
      return record("replace", store.value, location.href);
    }
    const error = outcome.reason;
    store.update(atStart(app.site), "restore");
    const cause = words.causeOf(error);
    const told = error.code === "forgotten" ? cause : words.say("notice.badLink", { cause });
    // The entry stays as it is for as long as its search may yet be shown.
    notices.problem(told, error, canPass(error) ? restore : undefined);
    if (!canPass(error)) record("replace", store.value);
  }

  store.subscribe((state, previous, step) => {
    if (step === "skip" || step === "restore" || returning) return;
    // Closing a result undoes opening it, or Back would reopen every one that was looked at.
    const undoes = previous.opened !== undefined && isSame(state, current?.before?.state);
    returning = undoes && !writer.isBehind;
    if (returning) history.back();
    else if (current || step === "push") record(step, state);
  });
  addEventListener("popstate", restore, { signal: settings.signal });
  settings.signal.addEventListener("abort", () => writer.forget());
  await restore();
}

/**
 * Browsers save these notes, so they do not name the files in the visitor's folder.
 * @param {State} state
 */
function noteOf(state) {
  const inOwnFolder = state.collection.folder !== undefined;
  return { search: inOwnFolder ? "" : toText(state), inOwnFolder };
}

/** @type {(state: State, other: State | undefined) => boolean} */
const isSame = (state, other) =>
  Object.entries(state).every(([field, value]) => value === Object(other)[field]);
