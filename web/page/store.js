// The files that the browser keeps for the editor, in IndexedDB.

/**
 * `saved` is the editor's folder, and `open` has each open document, so that a reload finds one that has no draft.
 * @typedef {"saved" | "drafts" | "open"} Shelf
 * @typedef {{shelf: Shelf, name: string, blob: Blob, time: number}} Kept
 * @typedef {{shelf: Shelf, name: string, blob: Blob | null, time: number}} Change With no `blob`, it removes the file.
 */

const FILES = "files";

/** @template T @param {IDBRequest<T>} request @returns {Promise<T>} */
const outcome = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/** @type {Promise<IDBDatabase> | null} */
let database = null;

async function connect() {
  // The names must stay the same in every release, or drafts would be lost.
  const request = indexedDB.open("floorsight", 1);
  request.onupgradeneeded = () => request.result.createObjectStore(FILES, { keyPath: ["shelf", "name"] });
  // The browser closes it when its user clears the site's data.
  return Object.assign(await outcome(request), { onclose: () => (database = null) });
}

/** @param {IDBTransactionMode} mode */
const begin = async (mode) => (await (database ??= connect())).transaction(FILES, mode);

/** The content of a file is not read until it is used. A browser that keeps nothing has none. @returns {Promise<Kept[]>} */
export const allFiles = () =>
  begin("readonly")
    .then((transaction) => outcome(transaction.objectStore(FILES).getAll()))
    .catch(() => []);

/** Makes all of the `changes` or none, and says which. @param {Change[]} changes @returns {Promise<boolean>} */
export async function commit(changes) {
  if (changes.length === 0) return true;
  try {
    const transaction = await begin("readwrite");
    const files = transaction.objectStore(FILES);
    changes.forEach((change) => (change.blob ? files.put(change) : files.delete([change.shelf, change.name])));
    return await new Promise((resolve) => {
      transaction.oncomplete = () => resolve(true);
      transaction.onabort = () => resolve(false);
    });
  } catch {
    return false;
  }
}
