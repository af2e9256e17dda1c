// Loads the page again once its address and the kept work both name the room.

import { firstFault, readAll } from "../../server/web/storage.js";

const LOOK_MS = 100;
let timer = 0;

/** @param {string} address */
const roomIn = (address) => new URL(address).searchParams.get("room");

/** @param {Component<string>} component */
export function mount({ data: code }) {
  clearInterval(timer);
  if (roomIn(performance.getEntriesByType("navigation")[0].name) === code) return;
  timer = setInterval(() => {
    if (roomIn(location.href) !== code || !readAll().browser["shared/room"]?.includes(code)) return;
    clearInterval(timer);
    location.reload();
  }, LOOK_MS);
  firstFault.then(() => clearInterval(timer)); // with no storage, a reload would lose the work
}
