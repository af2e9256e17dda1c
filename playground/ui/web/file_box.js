// A box that takes a file, chosen or dropped. ui/uploads.py is the other end.

import { holdBlob } from "../../server/web/storage.js";

/** @param {Component<{ label: string, megabytes: number }>} component */
export function mount({ data: { label, megabytes }, parentElement, ask }) {
  if (parentElement.querySelector(".file-box")) return;
  const input = Object.assign(document.createElement("input"), { type: "file" });
  const progress = Object.assign(document.createElement("span"), { role: "status" });
  const box = Object.assign(document.createElement("label"), { className: "file-box" });
  box.append(`${label}, of up to ${megabytes} MB`, input, progress);
  parentElement.append(box);

  /** @param {File} [file] */
  async function take(file) {
    if (!file) return;
    const { name, size } = file;
    if (size > megabytes * 2 ** 20) {
      progress.textContent = `${name} was not read: it is larger than ${megabytes} MB.`;
    } else {
      progress.textContent = `Reading ${name}…`;
      try {
        const packed = await new Response(file.stream().pipeThrough(new CompressionStream("deflate"))).blob();
        const message = { name, blob: holdBlob(packed) };
        while ((await ask(message)) === undefined); // the connection was lost, so it is asked again
        progress.textContent = `Last chosen: ${name}`;
      } catch {
        progress.textContent = `${name} could not be opened. It may be a folder, or have been moved.`;
      }
    }
    input.value = ""; // so that the same file can be given again
  }

  input.onchange = () => take(input.files[0]);
  box.ondragover = (event) => event.preventDefault();
  box.ondrop = (event) => {
    event.preventDefault();
    take(event.dataTransfer.files[0]);
  };
}
