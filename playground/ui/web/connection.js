// Joins this page to its tab on the server, and does what the server asks of the page as a whole.

import { fetchParcel, introduce, listen, tell } from "../../server/web/channel.js";
import * as storage from "../../server/web/storage.js";
import { notify, showState } from "./notices.js";

const [HOLD_MS, RETRY_MS] = [1000, 4000];
const FILE_KEPT_MS = 60_000; // some browsers read a download only once the visitor has chosen a folder
const OFFLINE = "Offline. The picture goes on when the connection is back.";
const CANNOT_CONNECT = "Cannot connect to the playground's server. Still trying…";
const UNSAFE = "If your browser holds this download back, open its list of downloads and press Keep.";

/** @type {() => void} */
let rerun;
let token = "";
let [wanted, drawn, timer, heldUntil] = [0, 0, 0, 0];
let [wasWelcome, isUnknown] = [false, false];
/** @type {Promise<unknown>} */
let storing = Promise.resolve();

/** Called at the start of each run of the page. @param {Component<{ token: string, drawn: number }>} site */
export function hearRun(site) {
  [rerun, drawn, heldUntil] = [site.rerun, site.data.drawn, 0];
  if (site.data.token !== token) {
    if (!token) start();
    [token, wanted, isUnknown] = [site.data.token, 0, false];
    if (!storage.leaveIfForgotten()) introduce(hello);
  } else if (isUnknown && wasWelcome) {
    location.reload(); // a proxy is sending the page and the channel to different replicas
  }
  redrawAfter(wanted > drawn ? 0 : RETRY_MS);
}

function hello() {
  if (storage.leaveIfForgotten()) return {};
  return { token, fragment: takeFragment(), ...storage.readAll() };
}

// Settings after the # leave the address once they are handed over, or a reload would open them again.
function takeFragment() {
  const fragment = location.hash;
  if (!fragment.includes("=")) return "";
  history.replaceState(history.state, "", location.pathname + location.search);
  return fragment;
}

/** @param {number} wait */
function redrawAfter(wait) {
  document.documentElement.toggleAttribute("data-redrawing", wanted > drawn); // for whatever drives the page
  clearTimeout(timer);
  timer = setTimeout(() => {
    if (wanted <= drawn || !isStreamlitConnected()) return;
    if (performance.now() < heldUntil) return redrawAfter(heldUntil - performance.now());
    rerun();
    heldUntil = performance.now() + RETRY_MS;
    redrawAfter(RETRY_MS);
  }, wait);
}

// Only this private attribute says so. Without it, redrawing is tried whether or not it can work.
const app = /** @type {HTMLElement} */ (document.querySelector("[data-test-connection-state]"));
const isStreamlitConnected = () => (app?.dataset.testConnectionState ?? "CONNECTED") === "CONNECTED";

// After a break the server may have a new session, which has to draw the page before it can be used.
function redrawAnyway() {
  [drawn, heldUntil] = [-1, 0];
  redrawAfter(0);
}

function start() {
  listen("redraw", ({ count, delay }) => {
    wanted = count;
    redrawAfter(1000 * delay);
  });
  // A redraw that followed a click too closely would take the page back to where it was before.
  const hold = () => (heldUntil = performance.now() + HOLD_MS);
  addEventListener("popstate", hold);
  addEventListener(
    "click",
    ({ target }) => /** @type {Element} */ (target).closest("a[href], button[kind]") && hold(),
    true,
  );
  if (app) new MutationObserver(redrawAnyway).observe(app, { attributeFilter: ["data-test-connection-state"] });

  listen("welcome", () => {
    [wasWelcome, isUnknown] = [true, false];
    showState("");
  });
  listen("offline", () => showState(wasWelcome ? OFFLINE : CANNOT_CONNECT));
  listen("unknown", () => {
    isUnknown = true;
    showState(wasWelcome ? OFFLINE : CANNOT_CONNECT);
    redrawAnyway();
  });
  listen("notice", notify);
  listen("download", download);
  addEventListener("hashchange", () => tell("fragment", takeFragment()));

  listen("keep", (values) => inOrder(() => storage.writeValues(values)));
  listen("store", ({ id, ticket }) => inOrder(async () => storage.holdBlob(await fetchFile(ticket), id)));
  listen("give", give);
  storage.listenToOtherTabs((name, text) => tell("shared", { name, text }));
  storage.firstFault.then(() => notify("This browser's storage is off or full, so a reload may lose your work."));
  storage.tidyBlobs();
}

/**
 * Once a step has failed, those behind it fail too, and the server sends them all again.
 * @param {() => Promise<unknown>} step @returns {Promise<boolean>} whether it was done
 */
async function inOrder(step) {
  const mine = storing.then(step);
  storing = mine;
  try {
    await mine;
    return true;
  } catch {
    if (storing === mine) storing = Promise.resolve();
    return false;
  }
}

/** @param {string} ticket */
async function fetchFile(ticket) {
  const response = await fetchParcel(ticket);
  if (!response.ok) throw new Error(await response.text());
  return response.blob();
}

/** @param {{ id: string, ticket: string }} wish @returns {Promise<boolean | null>} false if it is lost */
async function give({ id, ticket }) {
  const body = await storage.readBlob(id);
  if (!body) return false;
  const response = await fetchParcel(ticket, { method: "POST", body }).catch(() => Response.error());
  return response.ok || null;
}

/** @param {{ name: string, ticket: string }} parcel */
async function download({ name, ticket }) {
  const done = notify(`Making ${name}…`, Infinity);
  try {
    const href = URL.createObjectURL(await fetchFile(ticket));
    Object.assign(document.createElement("a"), { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), FILE_KEPT_MS);
    if (!isSecureContext && !/\.(csv|json)$/.test(name)) notify(UNSAFE);
  } catch (refusal) {
    notify(`${name} was not saved. ${/** @type {Error} */ (refusal).message}`);
  }
  done();
}
