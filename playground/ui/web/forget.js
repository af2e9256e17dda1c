// The button that clears all that this browser keeps.

import { tell } from "../../server/web/channel.js";
import { forget, leaveIfForgotten } from "../../server/web/storage.js";

/** @param {string} textContent @param {() => void} onclick */
const button = (textContent, onclick) => Object.assign(document.createElement("button"), { textContent, onclick });

/** @param {Component<string>} component */
export function mount({ data: words, parentElement }) {
  if (parentElement.querySelector(".forget")) return;
  const dialog = Object.assign(document.createElement("dialog"), { ariaLabel: "Forget my work" });
  const forgetAll = async () => {
    tell("forget");
    await forget();
    leaveIfForgotten();
  };
  dialog.append(
    Object.assign(document.createElement("strong"), { textContent: "Forget all of your work here?" }),
    Object.assign(document.createElement("p"), { textContent: words }),
    button("Keep it", () => dialog.close()),
    button("Forget it all", forgetAll),
  );
  const box = Object.assign(document.createElement("div"), { className: "forget" });
  box.append(
    button("Forget my work", () => dialog.showModal()),
    dialog,
  );
  parentElement.append(box);
}
