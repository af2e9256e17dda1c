// What the visitor is pointing at or holding, which several panels show.

import { Editor } from "./editor.js";

/** @import { CanvasPanel } from "./panel.js" */
/** @import { Player } from "./player.js" */

const LEAST_DRAG = 4;
const PIXELS_PER_UNIT = 60; // of a weight no larger than 1

export class Hands {
  /** @type {(action: Action) => Promise<unknown>} */
  act = null;
  canChange = false;
  /** @type {{ neuron: number, name: string }} */
  pointed = null;
  isDragging = false;
  #isHolding = false; // a weight's preview is on screen, and the run has not been given it

  /** @param {Player} player @param {() => void} repaint @param {() => void} refit */
  constructor(player, repaint, refit) {
    this.refit = refit;
    this.player = player;
    this.repaint = repaint;
    this.editor = new Editor(this);
  }

  /** @param {Hands["pointed"]} pointed */
  point(pointed) {
    if (pointed?.neuron === this.pointed?.neuron) return;
    this.pointed = pointed;
    this.repaint();
  }

  /** @param {number[] | null} probe */
  probe(probe) {
    this.player.touch({ probe });
  }

  // The picture follows, but the run is changed only by `commit`.
  /** @param {Handle} handle @param {number} value */
  hold({ place }, value) {
    if (this.player.playing) this.player.pause();
    this.#isHolding = true;
    this.player.touch({ weight: [place, value] });
  }

  // Puts the frame back as it was, unless the weight has been committed.
  letGo() {
    if (this.#isHolding) this.player.touch({ weight: null });
    this.#isHolding = false;
  }

  /** @param {Handle} handle @param {number} value */
  commit(handle, value) {
    this.hold(handle, value);
    this.#isHolding = false;
    this.change({ weight: [handle.place, value] });
  }

  /** @param {Action} action */
  change(action) {
    if (this.player.playing) this.player.pause();
    this.act({ ...action, iteration: this.player.shown.iteration });
  }

  /** @param {number} column @param {number} unit @param {number} iteration */
  isOff(column, unit, iteration) {
    const { switches } = this.player.scene.network;
    const last = switches.findLast((s) => s.column === column && s.unit === unit && s.iteration <= iteration);
    return last?.isOn === false;
  }

  // A drag changes the weight under the pointer; a click, a tap or Enter opens its editor.
  /** @param {CanvasPanel} panel */
  attach(panel) {
    const { canvas } = panel;
    /** @type {{ handle: Handle, x: number, y: number, from: number, value: number }} */
    let drag = null;
    /** @param {PointerEvent} event */
    const handleAt = ({ offsetX, offsetY }) => this.canChange && this.player.shown && panel.handleAt(offsetX, offsetY);
    canvas.addEventListener("pointerdown", (event) => {
      const handle = !event.button && handleAt(event);
      if (!handle) return;
      const from = this.player.shown.parameters[handle.place];
      drag = { handle, x: event.clientX, y: event.clientY, from, value: from };
      canvas.setPointerCapture(event.pointerId);
    });
    canvas.addEventListener("pointermove", (event) => {
      if (!drag) return canvas.style.setProperty("cursor", handleAt(event) ? "grab" : "");
      const moved = event.clientX - drag.x - (event.clientY - drag.y); // up or to the right is more
      if (drag.handle.place === null || (!this.isDragging && Math.abs(moved) < LEAST_DRAG)) return;
      this.isDragging = true;
      drag.value = Number((drag.from + (moved / PIXELS_PER_UNIT) * Math.max(1, Math.abs(drag.from) / 2)).toFixed(2));
      this.hold(drag.handle, drag.value);
      this.editor.open(drag.handle, canvas, drag.value);
    });
    /** @param {PointerEvent} event */
    const release = ({ type }) => {
      if (!drag) return;
      if (type === "pointercancel") this.letGo();
      else if (this.isDragging) this.commit(drag.handle, drag.value);
      else this.editor.open(drag.handle, canvas);
      if (this.isDragging) this.editor.close();
      [drag, this.isDragging] = [null, false];
    };
    canvas.addEventListener("pointerup", release);
    canvas.addEventListener("pointercancel", release);
  }
}
