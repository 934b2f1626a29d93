/**
 * @file Keeps the visitor's pictures in the browser, so that a search outlasts a reload. They are
 * too large for the storage that ends with a tab, so they lie encrypted in the one that does not,
 * and only their keys end with it. Where storage is refused or full, they are not found again.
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
  if (picture.size > LARGEST_BYTES) return;
  try {
    const secret = crypto.getRandomValues(new Uint8Array(16));
    const sealed = await cipher("encrypt", secret, await picture.arrayBuffer());
    sessionStorage.setItem(`${NAME} ${id}`, JSON.stringify({ name, secret: [...secret] }));
    await transact((table) => table.put(sealed, id));
  } catch {
    // The search goes on without.
  }
}

/** @param {string} id */
export async function find(id) {
  try {
    const { name, secret } = JSON.parse(sessionStorage.getItem(`${NAME} ${id}`) ?? "");
    const sealed = await transact((table) => table.get(id));
    return { name: String(name), bytes: await cipher("decrypt", Uint8Array.from(secret), sealed) };
  } catch {
    return undefined;
  }
}

/**
 * Each secret serves for one picture, so a fixed nonce is safe.
 * @param {"encrypt" | "decrypt"} way
 * @param {Uint8Array<ArrayBuffer>} secret
 * @param {ArrayBuffer} bytes
 */
async function cipher(way, secret, bytes) {
  const key = await crypto.subtle.importKey("raw", secret, "AES-GCM", false, [way]);
  return crypto.subtle[way]({ name: "AES-GCM", iv: new Uint8Array(12) }, key, bytes);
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
