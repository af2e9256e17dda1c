// Shows HTML that was made, and escaped, in Python. Streamlit's own element would strip its SVG out.

/** @type {WeakMap<Element, string>} */
const shown = new WeakMap();

/** @param {Component<string>} component */
export function mount({ data: html, parentElement, ask }) {
  const box = parentElement.querySelector(".markup") ?? parentElement.appendChild(document.createElement("div"));
  if (shown.get(box) === html) return;
  shown.set(box, html);
  box.className = "markup";
  const focused = box.querySelector("button:focus")?.getAttribute("value");
  box.innerHTML = html;
  for (const button of box.querySelectorAll("button")) {
    button.onclick = () => ask({ value: Number(button.value) });
    if (button.value === focused) button.focus();
  }
}
