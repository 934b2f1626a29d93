// Indexes a visitor's own pictures: several workers extract, and one writes.

import { Channel } from "./channel.js";
import { PatchfindError, codeOf, kindOf, messageOf } from "./error.js";

/** @import { Index, Skipped } from "../patchfind.js" */
/** @import { Choices, Entry, Extracted } from "./protocol.js" */

/** @typedef {Pick<Index, "skipped" | "passedOver">} LeftOut */

/** Each worker may hold a decoded photograph, so memory sets the limit before cores do. */
const MOST_WORKERS = 4;

/** @type {Omit<Skipped, "path">} */
const TAKEN = { reason: "a file has the path of this page", code: "takenPath" };

/**
 * @param {Entry[]} given
 * @param {NonNullable<Parameters<typeof import("../patchfind.js").create>[1]>} options
 */
export async function indexFiles(given, { methods, asFolder, signal, onProgress }) {
  /** @type {Extracted[]} */
  const pictures = [];
  /** @type {Skipped[]} */
  const skipped = [];
  const taken = new Set(given.map(({ path }) => path));
  const workers = Math.min(navigator.hardwareConcurrency, MOST_WORKERS, given.length || 1);
  const channels = Array.from({ length: workers }, () => new Channel());

  /** @param {number} worker */
  const running = (worker) => (channels[worker].stopped ? new Channel() : channels[worker]);

  /**
   * @param {number} worker
   * @param {Choices} choices
   * @param {Iterable<Entry>} queue
   * @param {() => void} onDone
   */
  async function drain(worker, choices, queue, onDone) {
    for (const { path, picture } of queue) {
      channels[worker] = running(worker);
      try {
        const job = { ...choices, path, picture };
        for (const page of await channels[worker].call("extract", job, { signal })) {
          if ("reason" in page) skipped.push(page);
          else if (page.path === path || !taken.has(page.path)) pictures.push(page);
          else skipped.push({ path: page.path, ...TAKEN });
        }
      } catch (error) {
        if (kindOf(error) !== "picture") throw error;
        skipped.push({ path, reason: messageOf(error), code: codeOf(error) });
      }
      onDone();
    }
  }

  try {
    const { pictures: entries, passedOver } = asFolder
      ? await channels[0].call("triage", given, { signal })
      : { pictures: given, passedOver: [] };
    const choices = { methods, files: entries.length };
    const queue = entries.values();
    let done = 0;
    const onDone = () => onProgress?.(++done, entries.length);
    await Promise.all(channels.map((_, worker) => drain(worker, choices, queue, onDone)));
    if (pictures.length === 0) throw nothingToIndex({ skipped, passedOver });

    channels[0] = running(0);
    const files = await channels[0].call("write", { ...choices, pictures }, { signal });
    skipped.sort((a, b) => a.path.localeCompare(b.path));
    return { files, leftOut: { skipped, passedOver } };
  } finally {
    for (const channel of channels) channel.stop(new PatchfindError("query", "indexing has ended"));
  }
}

/** @param {LeftOut} leftOut */
function nothingToIndex({ skipped, passedOver }) {
  const kinds = passedOver.map(({ kind, count }) => `${count} ${kind}`).join(", ");
  const reasons = [
    "there is no readable picture to index",
    skipped[0] && `${skipped[0].path}: ${skipped[0].reason}`,
    kinds && `files passed over: ${kinds}`,
  ];
  const error = new PatchfindError("picture", reasons.filter(Boolean).join("; "), "noPictures");
  return Object.assign(error, { passedOver });
}
