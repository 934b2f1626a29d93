/** @file Keeps the browser's history and address in step with the search. */

/** @import { App } from "./app.js" */
/** @import { State } from "./state.js" */

import { fromFragment, isOurs, toFragment } from "./address.js";
import { atStart } from "./state.js";
import { reason } from "./wording.js";

/**
 * Resolves once the search in the current address, if any, is the state.
 * @param {App} app
 */
export async function followHistory(app) {
  const { store, notices, ownFolder, settings } = app;
  /**
   * An address cannot hold the visitor's own pictures, so entries name states that are kept here.
   * @type {Map<number, { state: State, before: State | undefined }>}
   */
  const entries = new Map();
  const current = () => entries.get(history.state?.patchfind);
  const fragment = () => location.hash.slice(1);
  /** Whether a step back that the page itself took is still under way. */
  let returning = false;

  /** @type {(state: State, step: "push" | "replace", url?: URL) => void} */
  function record(state, step, url) {
    // Unlike a counter, this does not repeat the names of entries from before a reload.
    const name = Math.random();
    entries.set(name, { state, before: step === "push" ? current()?.state : current()?.before });
    history[`${step}State`]({ ...history.state, patchfind: name }, "", url);
  }

  async function restore() {
    const known = current()?.state;
    if (returning) {
      returning = false;
      if (!isSame(store.value, known)) record(store.value, "push", addressOf(store.value));
      return;
    }
    const { site } = app;
    if (known && [site, ownFolder.collection].includes(known.collection)) {
      return store.update(known, "skip");
    }
    if (isOurs(fragment())) {
      const [wanted, before] = [fragment(), store.value];
      const state = await fromFragment(wanted, site).catch((error) => {
        notices.show(`The search in this link cannot be shown. ${reason(error)}`);
        return atStart(site);
      });
      if (wanted !== fragment() || before !== store.value) return;
      store.update(state, "skip");
    }
    record(store.value, "replace");
  }

  store.subscribe((state, previous, step) => {
    if (step === "skip" || returning) return;
    // Closing a result undoes opening it, or Back would reopen every one that was looked at.
    returning = previous.opened !== undefined && isSame(state, current()?.before);
    if (returning) history.back();
    else record(state, step, addressOf(state));
  });
  addEventListener("popstate", restore, { signal: settings.signal });
  await restore();
}

/** @param {State} state */
function addressOf(state) {
  const url = new URL(location.href);
  url.hash = toFragment(state);
  return url;
}

/** @type {(state: State, other: State | undefined) => boolean} */
const isSame = (state, other) =>
  Object.entries(state).every(([field, value]) => value === Object(other)[field]);
