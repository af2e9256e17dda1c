// What every page needs from the browser.

import { listen } from "../../server/web/channel.js";
import { hearRun } from "./connection.js";

// Over plain http, as in a room, there is no clipboard object, and Copy buttons would do nothing.
/** @param {string} text */
async function writeText(text) {
  /** @param {ClipboardEvent} event */
  const copy = (event) => {
    event.clipboardData.setData("text/plain", text);
    event.preventDefault();
  };
  const box = Object.assign(document.createElement("textarea"), { value: text, readOnly: true });
  box.style.cssText = "position: fixed; top: 0; opacity: 0";
  box.addEventListener("copy", copy);
  const focused = /** @type {HTMLElement} */ (document.activeElement);
  focused.parentElement.append(box); // beside the button, since a popover keeps the focus inside it
  box.select();
  document.execCommand("copy");
  focused.focus();
  box.remove();
}

// Streamlit adds to the history each time that it writes the address: twice for one click on a link,
// and once more on arriving. Only the first after each click or key is a new place to go back from.
let [isNewPlace, hasReturned] = [false, false];
for (const type of ["pointerdown", "keydown"]) {
  addEventListener(type, () => ([isNewPlace, hasReturned] = [true, false]), true);
}
addEventListener("popstate", () => ([isNewPlace, hasReturned] = [false, true]));
listen("returned", () => {
  const answer = hasReturned;
  hasReturned = false;
  return answer;
});
history.pushState = (...place) => {
  History.prototype[isNewPlace ? "pushState" : "replaceState"].apply(history, place);
  isNewPlace = false;
};

// A slide clicker sends these, and means the step even when a slider has the focus.
addEventListener(
  "keydown",
  (event) => {
    const place = ["PageUp", "PageDown"].indexOf(event.key);
    const button = document.querySelectorAll(".st-key-clicker button")[place];
    if (!(button instanceof HTMLElement)) return;
    event.preventDefault();
    event.stopPropagation();
    button.click();
  },
  true,
);

const drawing = new URL("data_sets.svg", import.meta.url);
document.documentElement.style.setProperty("--drawing", `url("${drawing}")`);

if (!navigator.clipboard) Object.assign(navigator, { clipboard: { writeText } });

export const mount = hearRun;
