// The loss chart. Drag across it to zoom.

import { Axis, drawGrid } from "./axes.js";
import { element, inside, legendEntry, measureOf, number, setChanged, whole } from "./drawing.js";
import { drawMarker } from "./markers.js";
import { CanvasPanel } from "./panel.js";

/** @import { Player } from "./player.js" */

const LEAST_DRAG = 8;

export class Loss extends CanvasPanel {
  title = "Loss";
  followsPlayer = true;
  log = { x: true, y: false };
  /** @type {number[]} */
  #zoom = null;
  /** @type {number[]} */
  #drag = null;

  /** @param {Player} player */
  constructor(player) {
    super("Loss against iteration");
    this.controls = [this.logSwitch("y", "log loss"), this.logSwitch("x", "log iteration")];
    this.player = player;
    this.legend = element("div", "stage-legend");
    this.wholeRun = Object.assign(element("button", "stage-unzoom", "Whole run"), { type: "button", hidden: true });
    this.wholeRun.onclick = () => {
      this.#zoom = null;
      this.paint(player.shown);
    };
    this.box.append(this.legend, this.wholeRun);
    this.listen();
  }

  /** @param {"x" | "y"} axis @param {string} name */
  logSwitch(axis, name) {
    const box = Object.assign(element("input"), { type: "checkbox", checked: this.log[axis] });
    box.onchange = () => {
      this.log[axis] = box.checked;
      this.paint(this.player.shown);
    };
    return element("label", "stage-switch", box, name);
  }

  /** @param {Scene} scene */
  open(scene) {
    super.open(scene);
    this.hint = scene.lossHint;
  }

  /** @param {Frame} frame */
  caption(frame) {
    return this.scene.loss.curves.map(({ measure }) => number(measureOf(this.scene, frame, measure))).join(", test ");
  }

  // Where a curve's losses are in a row of the history.
  /** @param {Curve} curve */
  columnOf(curve) {
    return 1 + this.scene.measures[curve.measure];
  }

  listen() {
    /** @type {(type: `pointer${"down" | "move" | "up"}`, act: (event: PointerEvent) => void) => void} */
    const on = (type, act) =>
      this.canvas.addEventListener(type, (event) => {
        if (event.pointerType === "touch" || !this.player.shown) return; // a finger reads the numbers
        act(event);
        this.paint(this.player.shown);
      });
    on("pointerdown", ({ offsetX, pointerId }) => {
      this.#drag = [offsetX, offsetX];
      this.canvas.setPointerCapture(pointerId);
    });
    on("pointermove", ({ offsetX }) => this.#drag?.splice(1, 1, offsetX));
    on("pointerup", () => {
      const { x, width } = this.plot;
      const [left, right] = (this.#drag ?? [])
        .map((end) => Math.max(x, Math.min(end, x + width)))
        .sort((a, b) => a - b);
      if (right - left > LEAST_DRAG)
        this.#zoom = [Math.floor(this.across.value(left)), Math.ceil(this.across.value(right))];
      this.#drag = null;
    });
  }

  arrange() {
    const { em } = this.theme;
    const { curves, previous } = this.scene.loss;
    this.plot = { x: 4 * em, y: 1.7 * em, width: this.width - 5.4 * em, height: this.height - 4.6 * em };
    this.#zoom = null;
    this.legend.replaceChildren(...[...curves, ...(previous ? [previous] : [])].map(legendEntry));
  }

  // Each row is an iteration, then its measures.
  /** @param {Frame} frame */
  rowsUntil(frame) {
    const rows = this.player.history.filter((row) => row[0] < frame.iteration);
    return [...this.scene.loss.past, ...rows, [frame.iteration, ...frame.measures]];
  }

  setAxes() {
    const { plot, log } = this;
    const span = this.#zoom ?? [0, this.scene.plannedEnd];
    this.across = new Axis(span, plot.x, plot.x + plot.width, log.x, this.evenSpan(span[1]));
    setChanged(this.wholeRun, { hidden: !this.#zoom });
    const { linear, log: powers } = this.player.lossRanges;
    const range = log.y ? powers.map((power) => 10 ** Math.max(-300, Math.min(power, 300))) : linear;
    this.up = new Axis(this.zoomedLosses() ?? range, plot.y + plot.height, plot.y, log.y);
  }

  // A log axis is nearly even over this many iterations, which puts the loss's fall near its middle.
  /** @param {number} end */
  evenSpan(end) {
    const { history } = this.player;
    const column = this.columnOf(this.scene.loss.curves[0]);
    const halved = history.find((row) => row[column] < history[0][column] / 2)?.[0] ?? end;
    return Math.min(halved / 6, end / 30);
  }

  zoomedLosses() {
    if (!this.#zoom) return null;
    const rows = this.player.history.filter(([iteration]) => iteration >= this.#zoom[0] && iteration <= this.#zoom[1]);
    const losses = rows
      .flatMap((row) => this.scene.loss.curves.map((curve) => row[this.columnOf(curve)]))
      .filter((loss) => loss > 0 && loss < Infinity);
    return losses.length ? [0.95 * Math.min(...losses), 1.05 * Math.max(...losses)] : null;
  }

  /** @param {Context} context */
  drawBackdrop(context) {
    const { x, y, width, height } = this.plot;
    const { em, rule } = this.theme;
    const { across, up } = this;
    const ticks = [across.ticks(3 * em).filter(Number.isInteger), up.ticks(1.7 * em)];
    drawGrid(this, context, { across, up, ticks, names: ["iteration", "how wrong"], hasLines: true });
    const { previous, marks } = this.scene.loss;
    let written = -Infinity;
    for (const { iteration, texts } of marks) {
      const at = this.across.pixel(iteration);
      if (!this.isAcross(at)) continue;
      drawMarker(context, { shape: "diamond", colour: rule }, at, y + height, em / 3, false, this.theme);
      for (let top = y; top < y + height; top += 6) context.fillRect(at - 0.5, top, 1, 3);
      if (at < written + 9 * em) continue; // the tip still tells of it
      const onLeft = at > x + width / 2;
      const text = texts[0] + (texts.length > 1 ? ", …" : "");
      this.label(context, text, at + (onLeft ? -4 : 4), y + 0.6 * em, onLeft ? "right" : "left", 9 * em);
      written = at;
    }
    context.globalAlpha = 0.6;
    if (previous) this.drawCurve(context, previous, previous.rows, 1);
  }

  /** @param {Frame} frame */
  draw(frame) {
    const { context, plot, theme } = this;
    if (frame.iteration < this.#zoom?.[0]) this.#zoom = null; // there would be nothing to see
    this.setAxes();
    const axes = [this.across, this.up].map(({ range, isLog, offset }) => `${range} ${isLog} ${offset}`);
    this.drawLayer("backdrop", (layer) => this.drawBackdrop(layer), axes.join());
    const rows = this.rowsUntil(frame);
    this.scene.loss.curves.forEach((curve) => {
      this.drawCurve(context, curve, rows, this.columnOf(curve));
      this.drawEnd(curve, frame.iteration, measureOf(this.scene, frame, curve.measure));
    });
    this.drawOffChart(rows);
    const best = this.player.verdict.bestTest;
    if (best !== null && best <= frame.iteration) this.drawBest(this.across.pixel(best));
    context.fillStyle = `${theme.rule}40`;
    if (this.#drag) context.fillRect(this.#drag[0], plot.y, this.#drag[1] - this.#drag[0], plot.height);
  }

  /** @param {Context} context @param {Line} line @param {Row[]} rows @param {number} column */
  drawCurve(context, { colour, dashed, width }, rows, column) {
    const { plot } = this;
    context.save();
    context.beginPath();
    context.rect(plot.x, plot.y - 2, plot.width, plot.height + 4);
    context.clip();
    context.strokeStyle = colour;
    context.lineWidth = (width * this.theme.em) / 13;
    context.lineJoin = "bevel";
    context.setLineDash(dashed ? [7, 4] : []);
    context.beginPath();
    for (const row of rows) context.lineTo(this.across.pixel(row[0]), this.up.pixel(row[column]));
    context.stroke();
    context.restore();
  }

  /** @param {Line} line @param {number} iteration @param {number} loss */
  drawEnd({ colour }, iteration, loss) {
    const [x, y] = [this.across.pixel(iteration), this.up.pixel(loss)];
    if (!this.isAcross(x) || !(this.up.share(loss) <= 1)) return;
    drawMarker(this.context, { shape: "circle", colour }, x, y, this.theme.em / 3, false, this.theme);
  }

  // Arrowheads along the top edge, wherever a loss is above it.
  /** @param {Row[]} rows */
  drawOffChart(rows) {
    const { context, plot, theme } = this;
    let last = -Infinity;
    for (const row of rows) {
      const curve = this.scene.loss.curves.find((curve) => !(this.up.share(row[this.columnOf(curve)]) <= 1));
      if (!curve) continue;
      const x = this.across.pixel(row[0]);
      if (!this.isAcross(x) || x < last + theme.em) continue;
      drawMarker(context, { shape: "triangle-up", colour: curve.colour }, x, plot.y, theme.em / 3, false, theme);
      if (last < 0) this.note("above the chart", x, plot.y + 1.7 * theme.em);
      last = x;
    }
  }

  /** @param {number} x */
  isAcross(x) {
    return x > this.plot.x - 1 && x < this.plot.x + this.plot.width + 1;
  }

  /** @param {number} x */
  drawBest(x) {
    const { context, plot, theme } = this;
    if (!this.isAcross(x)) return;
    context.fillStyle = theme.ink;
    context.fillRect(x - 0.5, plot.y, 1, plot.height);
    this.note("best test loss", x, plot.y + 2.8 * theme.em);
  }

  /** @param {string} text @param {number} x @param {number} y */
  note(text, x, y) {
    const onLeft = x > this.plot.x + this.plot.width / 2;
    this.label(this.context, text, x + (onLeft ? -6 : 6), y, onLeft ? "right" : "left");
  }

  /** @param {number} x @param {number} y @param {Frame} frame */
  describe(x, y, frame) {
    if (!inside(this.plot, x, y) || this.#drag) return null;
    const row = this.across.nearest(this.rowsUntil(frame), x);
    const losses = this.scene.loss.curves.map((curve) => `${curve.name} loss ${number(row[this.columnOf(curve)], 4)}`);
    const near = this.scene.loss.marks.filter(
      ({ iteration }) => Math.abs(this.across.pixel(iteration) - x) < LEAST_DRAG,
    );
    const changes = near.flatMap(({ iteration, texts }) => texts.map((text) => `from ${whole(iteration)}: ${text}`));
    return [`iteration ${whole(row[0])}`, ...losses, ...changes.slice(0, 6)];
  }
}
