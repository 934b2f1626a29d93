/**
 * @file Keeps the visitor's pictures in the browser for a while, so that a search outlasts a reload.
 * Where storage is refused or full, they are simply not found again.
 */

/**
 * Bytes and not a blob, which Safari's private windows do not store.
 * @typedef {{ name: string, bytes: ArrayBuffer }} Kept
 */

const NAME = "patchfind pictures";
const LIFETIME_MS = 24 * 3600_000;
const MOST_PICTURES = 48;
const LARGEST_BYTES = 50e6;

/** Ids sort by age. */
export function newId() {
  return `${Date.now()}-${Math.random().toString(36).slice(2)}`;
}

/**
 * @param {string} id
 * @param {string} name
 * @param {Blob} picture
 */
export async function keep(id, name, picture) {
  const bytes = picture.size <= LARGEST_BYTES && (await picture.arrayBuffer().catch(() => false));
  if (bytes) await transact((table) => table.put({ name, bytes }, id));
}

/**
 * @param {string} id
 * @returns {Promise<Kept | undefined>}
 */
export function find(id) {
  return transact((table) => table.get(id));
}

/** Deletes those that are too old or too many. */
export function tidy() {
  return transact((table) => {
    table.delete(IDBKeyRange.upperBound(String(Date.now() - LIFETIME_MS)));
    const ids = table.getAllKeys();
    ids.onsuccess = () => ids.result.slice(0, -MOST_PICTURES).forEach((id) => table.delete(id));
    return ids;
  });
}

/**
 * The database is closed again each time: an open one bars a page from the back-forward cache.
 * @template T
 * @param {(table: IDBObjectStore) => IDBRequest<T>} ask
 * @returns {Promise<T | undefined>}
 */
async function transact(ask) {
  try {
    const opening = indexedDB.open(NAME);
    opening.onupgradeneeded = () => opening.result.createObjectStore(NAME);
    await new Promise((ended) => (opening.onsuccess = opening.onerror = ended));
    const transaction = opening.result.transaction(NAME, "readwrite");
    opening.result.close();
    const request = ask(transaction.objectStore(NAME));
    await new Promise((ended) => (transaction.oncomplete = transaction.onabort = ended));
    return request.result;
  } catch {
    return undefined;
  }
}
