// The browser's store of a visitor's work. server/work.py is the other end.
//
// Each tab has its own values, and a new tab starts from the latest of any tab. Blobs, and values
// whose names begin with "shared/", are the same for all tabs.

const PREFIX = "neural-playground:";
const DATABASE = "neural-playground";
const SHARED = "shared/";
const BLOB_ID = /blob-[0-9a-f]{32}/g;
const UNUSED_MS = 24 * 3600 * 1000; // a blob that only another open tab mentions is renewed by it
// Forgetting gives this a new value. A tab that began under another value holds forgotten work.
const MARK = "forgotten";

/** @type {Map<string, Blob>} */
const unstoredBlobs = new Map();
/** @type {(value?: unknown) => void} */
let noteFault;
export const firstFault = new Promise((resolve) => (noteFault = resolve));

// What the browser refuses to store still lasts until a reload.
class Store {
  /** @type {Map<string, string | null>} */
  #refused = new Map();

  /** @param {() => Storage} place */
  constructor(place) {
    this.place = place;
  }

  /** @returns {Record<string, string>} */
  all() {
    const texts = new Map();
    try {
      for (const [key, text] of Object.entries(this.place())) {
        if (key.startsWith(PREFIX)) texts.set(key.slice(PREFIX.length), text);
      }
    } catch {
      noteFault();
    }
    return Object.fromEntries([...new Map([...texts, ...this.#refused])].filter(([, text]) => text !== null));
  }

  /** @param {string} name @param {string | null} text */
  set(name, text) {
    try {
      text === null ? this.place().removeItem(PREFIX + name) : this.place().setItem(PREFIX + name, text);
      this.#refused.delete(name);
    } catch {
      this.#refused.set(name, text);
      noteFault();
    }
  }

  clear() {
    for (const name of Object.keys(this.all())) this.set(name, null);
  }
}

const tab = new Store(() => sessionStorage);
const browser = new Store(() => localStorage);
const randomHex = () =>
  Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, "0")).join("");

if (!Object.keys(tab.all()).length) {
  tab.set("opened", "true"); // so that a reloaded tab with no work is not taken for a new one
  for (const [name, text] of Object.entries(browser.all())) if (!name.startsWith(SHARED)) tab.set(name, text);
}
const markAtStart = tab.all()[MARK];

// The id is stored only between pages, so that a copy of this tab gets an id of its own.
const tabId = tab.all().tabId ?? randomHex();
tab.set("tabId", null);
addEventListener("pagehide", () => isForgotten() || tab.set("tabId", tabId));
addEventListener("pageshow", () => tab.set("tabId", null));

export function isForgotten() {
  return browser.all()[MARK] !== markAtStart;
}

// Clears this tab and loads its page afresh, if the work that it holds has been forgotten.
export function leaveIfForgotten() {
  if (!isForgotten()) return false;
  tab.clear();
  unstoredBlobs.clear();
  document.body.hidden = true;
  location.replace(location.pathname);
  return true;
}

export async function forget() {
  await inDatabase((store) => store.clear());
  browser.clear();
  browser.set(MARK, JSON.stringify(randomHex()));
  await inDatabase((store) => store.clear()); // again, since another tab may have been storing one
}

export function readAll() {
  if (!browser.all().secret) browser.set("secret", JSON.stringify(randomHex()));
  const [own, latest] = [tab.all(), browser.all()];
  const differing = Object.entries(latest).filter(([name, text]) => text !== own[name]);
  return { secret: latest.secret.replaceAll('"', ""), tabId, tab: own, browser: Object.fromEntries(differing) };
}

/** A value of null removes its name. @param {Record<string, unknown>} values */
export async function writeValues(values) {
  for (const id of JSON.stringify(values).match(BLOB_ID) ?? []) await storeBlob(id);
  if (isForgotten()) return;
  for (const [name, value] of Object.entries(values)) {
    const text = value === null ? null : JSON.stringify(value);
    if (!name.startsWith(SHARED)) tab.set(name, text);
    browser.set(name, text);
  }
}

/** @param {(name: string, text: string | null) => void} handler */
export function listenToOtherTabs(handler) {
  addEventListener("pageshow", leaveIfForgotten);
  addEventListener("storage", ({ key, newValue }) => {
    if (!leaveIfForgotten() && key?.startsWith(PREFIX + SHARED)) handler(key.slice(PREFIX.length), newValue);
  });
}

// The database is opened for each use, because iOS closes it for a tab in the background.
/** @param {(store: IDBObjectStore) => IDBRequest} ask @returns {Promise<any>} undefined if it fails */
async function inDatabase(ask) {
  try {
    const opening = indexedDB.open(DATABASE);
    opening.onupgradeneeded = () => opening.result.createObjectStore("blobs");
    await new Promise((onsuccess, onerror) => Object.assign(opening, { onsuccess, onerror }));
    const transaction = opening.result.transaction("blobs", "readwrite");
    const request = ask(transaction.objectStore("blobs"));
    opening.result.close(); // which waits for the transaction
    await new Promise((oncomplete, onabort) => Object.assign(transaction, { oncomplete, onabort }));
    return request.result;
  } catch {
    noteFault();
  }
}

/** The blob is stored once a value mentions its id. @param {Blob} packed */
export function holdBlob(packed, id = `blob-${randomHex()}`) {
  unstoredBlobs.set(id, packed);
  return id;
}

/** @param {string} id */
async function storeBlob(id) {
  // It is stored as bytes, since Safari's private windows store no Blob.
  const bytes = await unstoredBlobs.get(id)?.arrayBuffer();
  if (!bytes || isForgotten()) return;
  await inDatabase((store) => store.put(Date.now(), `used:${id}`));
  if (await inDatabase((store) => store.put(bytes, id))) unstoredBlobs.delete(id);
}

/** @param {string} id @returns {Promise<Blob | ArrayBuffer | undefined>} */
export async function readBlob(id) {
  const blob = unstoredBlobs.get(id) ?? (await inDatabase((store) => store.get(id)));
  return isForgotten() ? undefined : blob;
}

// Removes the blobs that nothing has mentioned for a day.
export async function tidyBlobs() {
  const used = new Set(JSON.stringify([tab.all(), browser.all()]).match(BLOB_ID));
  /** @type {string[]} */
  const keys = (await inDatabase((store) => store.getAllKeys())) ?? [];
  for (const id of keys.filter((key) => !key.startsWith("used:"))) {
    if (used.has(id)) await inDatabase((store) => store.put(Date.now(), `used:${id}`));
    else if (Date.now() - (await inDatabase((store) => store.get(`used:${id}`))) > UNUSED_MS) {
      for (const key of [id, `used:${id}`]) await inDatabase((store) => store.delete(key));
    }
  }
}
