// Short notices, which lie over the page and so move nothing on it.

const SHOWN_MS = 8000;
const box = Object.assign(document.createElement("div"), { className: "notices", role: "status" });
const state = Object.assign(document.createElement("p"), { className: "connection-state", hidden: true });
box.append(state);
document.body.append(box);

/** A click closes it. @param {string} words @returns {() => void} what closes it too */
export function notify(words, shownMs = SHOWN_MS) {
  const notice = Object.assign(document.createElement("p"), { className: "notice", textContent: words });
  const close = () => notice.remove();
  for (const older of box.querySelectorAll(".notice")) if (older.textContent === words) older.remove();
  notice.onclick = close;
  box.append(notice);
  if (shownMs < Infinity) setTimeout(close, shownMs);
  return close;
}

/** It stays until it is replaced, or is given no words. @param {string} words */
export function showState(words) {
  Object.assign(state, { textContent: words, hidden: !words });
}
