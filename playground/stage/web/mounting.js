// Puts a view on the page, joins its player to the server, and reads the page's theme for it.
// stage/player.py is the other end.

import { readReply } from "./wire.js";

/**
 * @typedef {object} Mountable
 * @property {HTMLElement} root
 * @property {import("./player.js").Player} player
 * @property {{ act?: (action: any) => Promise<unknown> }} hands
 * @property {(reply: Reply) => void} receive
 * @property {() => void} refit
 */

/** Returns a component's `mount` function. @param {() => Mountable} makeView */
export function mounting(makeView) {
  // Streamlit may mount a component again at any rerun. Its view lives on here, and is put back.
  /** @type {Map<string, Mountable>} */
  const views = new Map();
  /** @type {Promise<unknown>} */
  let unpacking;
  /** @param {Component<null>} component */
  return ({ key, parentElement, ask, listen }) => {
    if (!views.has(key)) views.set(key, resumed(makeView(), key));
    const view = views.get(key);
    // When a view moves, as into presenter mode, its old place can be mounted once more after the new.
    if (view.root.isConnected && !parentElement.contains(view.root) && parentElement.closest("[data-stale=true]"))
      return;
    /** @param {any} answer */
    const deliver = async (answer) => {
      const isReply = answer instanceof Uint8Array;
      const read = Promise.allSettled([unpacking]).then(() =>
        isReply ? readReply(/** @type {any} */ (answer)) : answer,
      );
      unpacking = read; // so that replies are shown in the order they came
      const reply = await read;
      if (isReply) view.receive(reply);
      return reply;
    };
    view.player.send = (request) => ask(request).then(deliver);
    view.hands.act = (action) => ask({ action }).then(deliver);
    if (view.root.parentNode !== parentElement) parentElement.append(view.root);
    listen(deliver);
    view.refit();
  };
}

// The server hears of the frame on screen only now and then, so the tab notes it for a reload.
/** @param {Mountable} view @param {string} key */
function resumed(view, key) {
  const { player } = view;
  try {
    player.left = JSON.parse(sessionStorage.getItem(`frame:${key}`));
    document.addEventListener("visibilitychange", () => {
      const left = { cue: player.cue, iteration: player.shown?.iteration };
      if (player.shown) sessionStorage.setItem(`frame:${key}`, JSON.stringify(left));
      if (view.root.isConnected) player.ask();
    });
  } catch {} // storage is off, which the page reports
  return view;
}

/** @param {HTMLElement} root @param {Scene} scene @returns {Theme} */
export function themeOf(root, scene) {
  const style = getComputedStyle(root);
  return {
    ink: style.color,
    paper: style.getPropertyValue("--paper"),
    rule: scene.colours.rule,
    font: style.fontFamily,
    em: 0.88 * parseFloat(style.fontSize),
  };
}
