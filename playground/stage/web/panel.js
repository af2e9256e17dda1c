// What the stage asks of a panel. A subclass fills in only what it needs.

import { element } from "./drawing.js";

export class Panel {
  title = "";
  hint = ""; // shown on hovering over the title
  box = element("div");
  /** @type {HTMLElement[]} */
  controls = [];
  /** @type {CanvasPanel[]} */
  canvases = []; // the stage sizes these, and shows their tips
  followsPlayer = false; // true if it can change while the frame stays the same
  isOffScreen = false; // if so, it is not painted while the run plays

  /** Called when a new run arrives. @param {Scene} scene */
  open(scene) {
    this.scene = scene;
  }

  /** @param {Frame} _frame */
  paint(_frame) {}

  /** @param {Frame} _frame */
  caption(_frame) {
    return "";
  }
}

// All lengths are in CSS pixels.
export class CanvasPanel extends Panel {
  /** @type {FramePart[]} */
  needs = []; // of a frame; the server sends only what visible panels need
  hasSpots = false;
  /** @type {Map<string, { canvas: HTMLCanvasElement, version: string }>} */
  #layers = new Map();
  #scale = 1; // the device's pixels to a CSS pixel, when it was last fitted

  /** @param {string} label */
  constructor(label) {
    super();
    this.canvases = [this];
    this.canvas = element("canvas");
    this.canvas.setAttribute("role", "img");
    this.canvas.setAttribute("aria-label", label);
    this.box = element("div", "stage-canvas", this.canvas);
    this.context = this.canvas.getContext("2d");
  }

  /** @param {Scene} scene @param {Theme} theme */
  fit(scene, theme) {
    this.scene = scene;
    this.theme = theme;
    this.width = this.box.clientWidth;
    this.height = this.box.clientHeight;
    this.#scale = devicePixelRatio;
    this.prepare(this.canvas);
    this.#layers.clear();
    if (this.isVisible) this.arrange();
  }

  // Called when the scene, the theme or the size has changed.
  arrange() {}

  /** @param {Frame} _frame */
  draw(_frame) {}

  /** The tip's lines for a place on the canvas. @param {number} _x @param {number} _y @param {Frame} _frame @returns {string[] | null} */
  describe(_x, _y, _frame) {
    return null;
  }

  // Called when the pointer has left.
  leave() {}

  /** @param {number} _x @param {number} _y */
  pointAt(_x, _y) {}

  /** What can be changed there. @param {number} _x @param {number} _y @returns {Handle | null} */
  handleAt(_x, _y) {
    return null;
  }

  /** Where the keyboard's cursor can stop. @returns {Spot[]} */
  get spots() {
    return [];
  }

  get isVisible() {
    return this.width > 40 && this.height > 40;
  }

  // How wide it draws the plane.
  get sharpWidth() {
    return 0;
  }

  /** @param {Frame} frame */
  canDraw(frame) {
    return this.isVisible && this.needs.every((part) => frame.layout.parts.includes(part));
  }

  /** @param {HTMLCanvasElement} canvas */
  prepare(canvas) {
    canvas.width = Math.max(1, Math.round(this.width * this.#scale));
    canvas.height = Math.max(1, Math.round(this.height * this.#scale));
    const context = canvas.getContext("2d");
    context.scale(this.#scale, this.#scale);
    context.font = `${this.theme.em}px ${this.theme.font}`;
    context.textBaseline = "middle";
    return context;
  }

  /** @param {Frame} frame */
  paint(frame) {
    if (!this.canDraw(frame)) return;
    this.context.clearRect(0, 0, this.width, this.height);
    this.draw(frame);
  }

  // Copies a layer that does not move onto the canvas. It is drawn again only after `fit` or for a new `version`.
  /** @param {string} name @param {(context: Context) => void} draw */
  drawLayer(name, draw, version = "") {
    const layer = this.#layers.get(name);
    const canvas = layer?.canvas ?? document.createElement("canvas");
    if (layer?.version !== version) {
      draw(this.prepare(canvas));
      this.#layers.set(name, { canvas, version });
    }
    this.context.drawImage(canvas, 0, 0, canvas.width / this.#scale, canvas.height / this.#scale);
  }

  /** @param {Context} context @param {string} text @param {number} x @param {number} y @param {CanvasTextAlign} align */
  label(context, text, x, y, align = "center", room = Infinity) {
    let shown = text;
    let keep = room === Infinity ? 0 : Math.min(text.length, 60);
    while (keep > 1 && context.measureText(shown).width > room) {
      shown = `${text.slice(0, --keep)}…`;
    }
    context.fillStyle = this.theme.ink;
    context.textAlign = align;
    context.fillText(shown, x, y);
  }
}
