// Files that must survive a reload, and are too large for localStorage.

const STORE = "files";
const LARGEST_STORED = 25e6; // bytes, since storing a file holds all of it in memory

/** @type {Map<string, Blob>} for a browser that has no room, or will store nothing */
const atHand = new Map();

/** @param {string} name @param {Blob} file */
export async function putFile(name, file) {
  atHand.set(name, file);
  if (file.size > LARGEST_STORED) return;
  const bytes = await file.arrayBuffer(); // Safari's private tabs store no Blob
  await inStore((store) => store.put(bytes, name));
}

/** @param {string} name */
export async function getFile(name) {
  if (atHand.has(name)) return atHand.get(name);
  const bytes = await inStore((store) => store.get(name));
  return bytes ? new Blob([bytes]) : undefined;
}

/** @param {string} name */
export async function deleteFile(name) {
  atHand.delete(name);
  await inStore((store) => store.delete(name));
}

/** Resolves to undefined if the browser refuses. @param {(store: IDBObjectStore) => IDBRequest} work */
async function inStore(work) {
  try {
    const opening = indexedDB.open("vigil", 1);
    opening.onupgradeneeded = () => opening.result.createObjectStore(STORE);
    const database = await outcome(opening);
    const request = work(database.transaction(STORE, "readwrite").objectStore(STORE));
    database.close(); // once the transaction has ended
    return await outcome(request);
  } catch {
    return undefined;
  }
}

/** @template T @param {IDBRequest<T>} request @returns {Promise<T>} */
function outcome(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}
