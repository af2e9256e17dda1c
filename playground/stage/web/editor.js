// The small box in which one weight is typed or slid, and a neuron is switched off.

import { element, setText } from "./drawing.js";

/** @import { Hands } from "./hands.js" */

export class Editor {
  /** @type {Handle} */
  handle = null;

  /** @param {Hands} hands */
  constructor(hands) {
    this.hands = hands;
    this.name = element("strong");
    this.typed = Object.assign(element("input"), { type: "number", step: "any" });
    this.slid = Object.assign(element("input"), { type: "range", step: "0.01" });
    this.switch = Object.assign(element("button"), { type: "button" });
    const done = Object.assign(element("button", "", "Done"), { type: "button", onclick: () => this.close(true) });
    const row = element("div", "", this.typed, this.switch, done);
    this.box = Object.assign(element("div", "stage-editor", this.name, this.slid, row), {
      hidden: true,
      role: "group",
    });
    for (const input of [this.typed, this.slid]) {
      /** @param {(handle: Handle, value: number) => void} act */
      const withValue = (act) => () => {
        if (!this.handle) return;
        if (!Number.isFinite(input.valueAsNumber)) return hands.letGo();
        (input === this.typed ? this.slid : this.typed).value = input.value;
        act.call(hands, this.handle, input.valueAsNumber);
      };
      input.oninput = withValue(hands.hold);
      input.onchange = withValue(hands.commit);
    }
    this.switch.onclick = () => {
      const { column, unit } = this.handle.neuron;
      hands.change({ neuron: [column, unit], isOn: this.switch.textContent === "Switch on" });
      this.close(true);
    };
    this.box.addEventListener("keydown", ({ key, target }) => {
      if (key === "Escape") this.cancel();
      if (key === "Enter" && target === this.typed) this.close(true);
    });
    document.addEventListener(
      "pointerdown",
      ({ target }) => this.box.contains(/** @type {Node} */ (target)) || this.close(),
      true,
    );
  }

  /** @param {Handle} handle @param {HTMLElement} canvas @param {number} [dragged] */
  open(handle, canvas, dragged) {
    const { player } = this.hands;
    if (player.playing) player.pause();
    const value = dragged ?? Number(player.shown.parameters[handle.place]?.toPrecision(4));
    const reach = Math.max(5, Math.ceil(2 * Math.abs(value || 0)));
    this.handle = handle;
    this.canvas = canvas;
    setText(this.name, handle.name);
    this.box.ariaLabel = this.typed.ariaLabel = this.slid.ariaLabel = handle.name;
    Object.assign(this.slid, { min: -reach, max: reach });
    for (const input of [this.typed, this.slid]) Object.assign(input, { value, hidden: handle.place === null });
    const { column, unit } = handle.neuron ?? {};
    this.switch.hidden = !handle.neuron;
    setText(this.switch, this.hands.isOff(column, unit, player.shown.iteration) ? "Switch on" : "Switch off");
    this.box.hidden = false;
    const [stage, panel] = [this.box.parentElement, canvas].map((node) => node.getBoundingClientRect());
    const left = Math.min(panel.left - stage.left + handle.x - 40, stage.width - this.box.offsetWidth);
    const y = panel.top + handle.y;
    const isBelow = y + 24 + this.box.offsetHeight < Math.min(innerHeight, stage.bottom);
    const top = (isBelow ? y + 24 : y - 44 - this.box.offsetHeight) - stage.top;
    this.box.style.translate = `${Math.max(0, left)}px ${top}px`;
    // On a phone the keyboard would cover the picture.
    if (dragged !== undefined || matchMedia("(pointer: coarse)").matches) return;
    (handle.place === null ? this.switch : this.typed).focus({ preventScroll: true });
    this.typed.select();
  }

  close(givesFocusBack = false) {
    if (!this.handle) return;
    this.typed.blur(); // which commits what was typed
    this.#hide(givesFocusBack);
  }

  cancel() {
    if (this.handle) this.#hide(true);
  }

  /** @param {boolean} givesFocusBack */
  #hide(givesFocusBack) {
    this.handle = null; // first, since hiding the box would commit what was typed
    this.box.hidden = true;
    this.hands.letGo();
    if (givesFocusBack) this.canvas.focus({ preventScroll: true });
  }
}
