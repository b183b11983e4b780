// The player's files. They are kept in IndexedDB, and in memory so that the game never waits for one.

import { download as downloadAs, holdOpenFor, notify } from "./page.js";

const NAME = "safari-ride";
const STORE = "files";
const CACHED_PICTURES = 8;

// By path: `{ time, contents }`. A picture's contents are a Blob, which stays on the disk until it is read.
const files = new Map();
// The bytes of the pictures that were used last. Those of one that is being fetched are undefined.
const pictures = new Map();
// The paths that have changed since they were stored. One that can't be stored is tried again with the next.
const unsaved = new Set();
let database;
let otherTabs;
let hasFailed = false;

const outcome = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

// Nothing is ever written to a database that couldn't be read, so nothing in it is lost.
export async function openFiles() {
  try {
    otherTabs = new BroadcastChannel(NAME);
    otherTabs.onmessage = ({ data: [path, file] }) => (file ? files.set(path, file) : files.delete(path));
    const opening = indexedDB.open(NAME, 1);
    opening.onupgradeneeded = () => opening.result.createObjectStore(STORE);
    const opened = await outcome(opening);
    const store = opened.transaction(STORE).objectStore(STORE);
    const [paths, stored] = await Promise.all([outcome(store.getAllKeys()), outcome(store.getAll())]);
    paths.forEach((path, index) => files.has(path) || files.set(path, stored[index]));
    database = opened;
  } catch {
    notify("blocked");
  }
}

export const exists = (path) => files.has(path);

export function list(folder) {
  const inside = [...files].filter(([path]) => path.startsWith(`${folder}/`));
  return inside.sort(([, a], [, b]) => a.time - b.time).map(([path]) => path);
}

// For a picture that is not in memory, it starts fetching it and gives nothing.
export function read(path) {
  const contents = files.get(path)?.contents;
  if (!(contents instanceof Blob)) return contents;
  if (!pictures.has(path)) {
    cache(path, undefined);
    contents.arrayBuffer().catch(() => []).then((buffer) => cache(path, new Uint8Array(buffer)));
  }
  return pictures.get(path);
}

export function write(path, bytes) {
  const isPicture = path.endsWith(".png");
  if (isPicture) cache(path, bytes);
  files.set(path, { time: Date.now(), contents: isPicture ? new Blob([bytes]) : bytes });
  save(path);
}

export function remove(path) {
  files.delete(path);
  save(path);
}

export function download(path) {
  downloadAs(path.split("/").at(-1), files.get(path).contents);
}

function cache(path, bytes) {
  pictures.set(path, bytes);
  if (pictures.size > CACHED_PICTURES) pictures.delete(pictures.keys().next().value);
}

function save(changed) {
  if (!database) return;
  otherTabs.postMessage([changed, files.get(changed)]);
  const paths = new Set([changed, ...unsaved]);
  unsaved.clear();
  // Each has its own transaction, so a photograph that doesn't fit holds nothing else back.
  paths.forEach(store);
}

function store(path) {
  const onFailure = (error) => {
    unsaved.add(path);
    if (!hasFailed) notify(error?.name === "QuotaExceededError" ? "full" : "blocked");
    hasFailed = true;
  };
  try {
    const transaction = database.transaction(STORE, "readwrite");
    transaction.onabort = () => onFailure(transaction.error);
    holdOpenFor(new Promise((end) => ["complete", "abort"].forEach((event) => transaction.addEventListener(event, end))));
    if (files.has(path)) transaction.objectStore(STORE).put(files.get(path), path);
    else transaction.objectStore(STORE).delete(path);
    // Without this, one that is begun as the page closes would be abandoned.
    transaction.commit();
  } catch (error) {
    onFailure(error);
  }
}
