// A plane to draw points on. Strokes show at once, and Python decides what they do to the points.

import { element, number } from "../../../stage/web/drawing.js";
import { drawMarker } from "../../../stage/web/markers.js";

const SPACING = 0.35; // between the points of a dragged stroke
/** @type {Record<string, number[]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };
const MARGIN = 24;

/** @typedef {{ pen: number | null, path: number[][] }} Stroke */
/** @typedef {{ points: number[][], pens: Class[], edge: number, eraser: number, most: number }} Drawing */

/** @type {Board} */
let board; // it outlives its component, which Streamlit may remount at any rerun

/** @param {Component<Drawing>} component */
export function mount({ data, parentElement, ask }) {
  board ??= new Board(data.pens);
  if (board.root.parentNode !== parentElement) parentElement.append(board.root);
  board.ask = ask;
  board.receive(data);
}

class Board {
  pen = 0; // null is the eraser
  cross = [0, 0];
  /** @type {Component<Drawing>["ask"]} */
  ask = null;
  /** @type {Stroke[]} */
  unheard = [];
  /** @type {Stroke} */
  stroke = null;

  /** @param {Class[]} pens */
  constructor(pens) {
    this.canvas = Object.assign(element("canvas"), { tabIndex: 0, role: "application", ariaLabel: "Drawing plane" });
    const tools = [...pens.keys(), null].map((pen) => {
      const radio = Object.assign(element("input"), { type: "radio", name: "pen", checked: pen === this.pen });
      radio.onchange = () => (this.pen = pen);
      radio.style.accentColor = pens[pen]?.colour ?? "";
      const label = element("label", "", radio, pen === null ? "Eraser" : `Class ${pens[pen].name}`);
      label.style.borderColor = pens[pen]?.colour ?? "";
      return label;
    });
    const toolbar = Object.assign(element("div", "board-tools", ...tools), { role: "radiogroup", ariaLabel: "Tool" });
    this.root = element("div", "board", toolbar, this.canvas);
    this.listen();
  }

  listen() {
    const { canvas } = this;
    canvas.onpointerdown = (event) => {
      if (event.button || !event.isPrimary) return;
      canvas.setPointerCapture(event.pointerId);
      this.begin(this.placeOf(event));
    };
    canvas.onpointermove = (event) => event.isPrimary && this.stroke && this.extend(this.placeOf(event));
    canvas.onpointerup = canvas.onpointercancel = (event) => event.isPrimary && this.finish();
    canvas.onkeydown = (event) => {
      if (event.key in ARROWS) {
        this.cross = this.cross.map((at, axis) => this.within(at + ARROWS[event.key][axis] / 2));
        this.paint();
      } else if (event.key === " " || event.key === "Enter") {
        this.begin(this.cross);
        this.finish();
      } else return;
      event.preventDefault();
    };
    canvas.onfocus = canvas.onblur = () => this.paint();
    new ResizeObserver(() => this.paint()).observe(canvas);
  }

  /** @param {Drawing} data */
  receive(data) {
    this.data = data;
    this.canvas.dataset.points = String(data.points.length);
    this.paint();
  }

  /** @param {number} value */
  within(value) {
    return Math.max(-this.data.edge, Math.min(value, this.data.edge));
  }

  get scale() {
    return (this.canvas.clientWidth - 2 * MARGIN) / (2 * this.data.edge);
  }

  /** @param {PointerEvent} event */
  placeOf({ offsetX, offsetY }) {
    const centre = this.canvas.clientWidth / 2;
    return [offsetX - centre, centre - offsetY].map((pixels) => this.within(pixels / this.scale));
  }

  /** @param {number[]} place */
  begin(place) {
    this.stroke = { pen: this.pen, path: [place] };
    this.paint();
  }

  /** @param {number[]} place */
  extend([x, y]) {
    const { path } = this.stroke;
    let [fromX, fromY] = path.at(-1);
    while (Math.hypot(x - fromX, y - fromY) >= SPACING && path.length < this.data.most) {
      const gap = Math.hypot(x - fromX, y - fromY);
      [fromX, fromY] = [fromX + ((x - fromX) * SPACING) / gap, fromY + ((y - fromY) * SPACING) / gap];
      path.push([fromX, fromY]);
    }
    this.paint();
  }

  async finish() {
    const { stroke } = this;
    if (!stroke) return;
    [this.stroke, this.unheard] = [null, [...this.unheard, stroke]];
    while ((await this.ask(stroke)) === undefined); // the connection was lost, so it is sent again
    this.unheard = this.unheard.filter((other) => other !== stroke);
    this.paint();
  }

  paint() {
    const { canvas, scale } = this;
    if (!canvas.clientWidth) return;
    const { points, pens, edge, eraser } = this.data;
    const style = getComputedStyle(canvas);
    const theme = { ink: style.color, paper: style.getPropertyValue("--st-background-color") };
    canvas.width = canvas.height = Math.round(canvas.clientWidth * devicePixelRatio);
    const context = canvas.getContext("2d");
    context.scale(devicePixelRatio, devicePixelRatio);
    context.translate(canvas.clientWidth / 2, canvas.clientWidth / 2);
    Object.assign(context, { font: `13px ${style.fontFamily}`, textAlign: "center", textBaseline: "middle" });
    const reach = edge * scale;
    for (let tick = -edge; tick <= edge; tick += 2) {
      context.fillStyle = `color-mix(in srgb, ${theme.ink} 15%, transparent)`;
      context.fillRect(tick * scale, -reach, 1, 2 * reach);
      context.fillRect(-reach, tick * scale, 2 * reach, 1);
      context.fillStyle = theme.ink;
      context.fillText(number(tick, 1), tick * scale, reach + MARGIN / 2);
      context.fillText(number(tick, 1), -reach - MARGIN / 2, -tick * scale);
    }
    context.fillText("x", reach + MARGIN / 2, 0);
    context.fillText("y", 0, -reach - MARGIN / 2);
    const strokes = [...this.unheard, ...(this.stroke ? [this.stroke] : [])];
    for (const [x, y, pen] of [...points, ...strokes.flatMap(({ pen, path }) => path.map((at) => [...at, pen]))]) {
      if (pen !== null) drawMarker(context, pens[pen], x * scale, -y * scale, scale / 8, false, theme);
      else {
        context.beginPath();
        context.arc(x * scale, -y * scale, eraser * scale, 0, 2 * Math.PI);
        context.fillStyle = `color-mix(in srgb, ${theme.ink} 25%, transparent)`;
        context.fill();
      }
    }
    if (!canvas.matches(":focus-visible")) return;
    const [x, y] = [this.cross[0] * scale, -this.cross[1] * scale];
    context.fillStyle = theme.ink;
    context.fillRect(x - 9, y - 1, 18, 2);
    context.fillRect(x - 1, y - 9, 2, 18);
  }
}
