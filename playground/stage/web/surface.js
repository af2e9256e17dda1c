// What the network answers everywhere on the plane, under the data. For one input, its curve.

import { Axis, drawGrid, tickText } from "./axes.js";
import { Bitmap, inside, number, palette, pixel } from "./drawing.js";
import { drawMarker, markerFor, strengthOf } from "./markers.js";
import { CanvasPanel } from "./panel.js";

/** @import { Hands } from "./hands.js" */
/** @import { Player } from "./player.js" */

const PROBE_STEPS = 20; // across the plane, by keyboard
const FULLEST = 0.62; // the surface stays paler than the points on it

/** @typedef {{ text: string, marker?: Marker, hollow?: boolean }} Entry */

export class Surface extends CanvasPanel {
  /** @type {FramePart[]} */
  needs = ["surface"];
  hasSpots = true;

  /** @param {Player} player @param {Hands} hands */
  constructor(player, hands) {
    super("What the network predicts, with the data on top");
    this.player = player;
    this.hands = hands;
    this.canvas.dataset.testid = "surface";
    this.bitmap = new Bitmap(1, 1);
  }

  get sharpWidth() {
    return Math.max(this.plot.width, this.plot.height);
  }

  /** @param {number} byte */
  shadeOf(byte) {
    const { low, step } = this.scene.surface.shading;
    return low + byte * step;
  }

  arrange() {
    const { surface, classes } = this.scene;
    const { em } = this.theme;
    const sides = classes.length === 2 ? classes.map(({ colour }) => colour) : undefined;
    this.colours = palette(this.scene, (byte) => FULLEST * strengthOf(this.scene, this.shadeOf(byte)), sides);
    const zero = this.scene.codes.neuronZero;
    this.neuronColours = palette(this.scene, (byte) => (FULLEST * (byte - zero)) / zero);
    this.classColours = classes.map(({ colour }) =>
      this.colours.map((grey, byte) => {
        if (byte === this.scene.codes.notANumber) return grey;
        const sureness = Math.max(0, strengthOf(this.scene, this.shadeOf(byte)));
        return pixel(colour, FULLEST * sureness);
      }),
    );
    // One input and a class to name: each class's points get a row of their own.
    const range = surface.axes[1]?.range ?? [-1, classes.length];
    const [y, tallest] = [1.6 * em, this.height - 4.2 * em];
    this.upTicks = new Axis(range, Math.min(tallest, this.width), 0).ticks(2.6 * em);
    this.margin = 1.7 * em + Math.max(0, ...this.upTicks.map((tick) => this.context.measureText(tickText(tick)).width));
    const widest = this.width - this.margin - 4;
    const [width, height] = surface.isCurve ? [widest, tallest] : Array(2).fill(Math.min(widest, tallest));
    const x = this.margin + (widest - width) / 2;
    this.plot = { x, y, width, height };
    this.up = new Axis(range, y + height, y);
    this.across = new Axis(surface.axes[0].range, x, x + width);
    this.points = [surface.train, surface.test].flatMap((rows) =>
      rows.map((row) => ({
        row,
        isTest: rows === surface.test,
        x: this.across.pixel(row[0]),
        y: this.up.pixel(row[1]),
        value: row.at(-1),
      })),
    );
    const crowding = Math.sqrt(this.points.length);
    this.radius = (Math.min(width, height) / 260) * Math.max(1.8, Math.min(50 / crowding, 9));
  }

  // Over a neuron, colour tells the sign of its result, so the points go without.
  /** @param {Context} context @param {boolean} isForNeuron */
  drawOverlay(context, isForNeuron) {
    const { across, up } = this;
    const names = this.scene.surface.axes.map(({ name }) => name);
    const ticks = [across.ticks(3.5 * this.theme.em), names.length > 1 ? this.upTicks : []];
    drawGrid(this, context, { across, up, ticks, names, hasLines: false });
    this.drawPoints(context, isForNeuron);
    if (isForNeuron) this.label(context, this.scene.colourKey, this.plot.x, 0.75 * this.theme.em, "left");
    else this.drawLegend(context);
  }

  /** @param {Context} context @param {boolean} isGrey */
  drawPoints(context, isGrey) {
    for (const { x, y, value, isTest } of this.points) {
      const marker = { ...markerFor(this.scene, value), ...(isGrey && { colour: this.theme.rule }) };
      drawMarker(context, marker, x, y, this.radius, isTest, this.theme);
    }
  }

  /** @param {Context} context */
  drawLegend(context) {
    const { classes, hasTest, surface } = this.scene;
    const { em, ink } = this.theme;
    const { centre, reach } = surface.shading;
    /** @type {Entry[]} */
    let entries = classes.map((marker) => ({ marker, text: marker.name }));
    if (!classes.length && !surface.isCurve) {
      const ends = [centre - reach, centre + reach];
      entries = ends.map((value) => ({ marker: markerFor(this.scene, value), text: this.shadeText(value) }));
    }
    const plain = surface.isCurve ? markerFor(this.scene, 0) : { shape: "circle", colour: ink };
    /** @type {Entry[]} */
    const parts = hasTest
      ? [
          { marker: plain, text: "training" },
          { marker: plain, text: "test", hollow: true },
        ]
      : [];
    /** @param {Entry} entry */
    const widthOf = ({ text }) => 1.7 * em + Math.min(context.measureText(text).width, 5.5 * em);
    let room = this.width - parts.reduce((sum, entry) => sum + widthOf(entry), 0);
    const fitting = entries.filter((entry) => {
      room -= widthOf(entry);
      return room > -0.7 * em;
    });
    /** @type {Entry[]} */
    const shown = fitting.length < entries.length ? [...fitting.slice(0, -1), { text: "…" }] : entries;
    let x = Math.max(0, Math.min(this.plot.x, room));
    for (const entry of [...shown, ...parts]) {
      if (entry.marker) drawMarker(context, entry.marker, x + 0.4 * em, 0.7 * em, 0.3 * em, entry.hollow, this.theme);
      this.label(context, entry.text, x + em, 0.75 * em, "left", 5.5 * em);
      x += widthOf(entry);
    }
  }

  /** @param {Frame} frame */
  draw(frame) {
    const neuron = frame.neurons.length ? this.hands.pointed?.neuron : undefined;
    const { isCurve } = this.scene.surface;
    if (neuron !== undefined) this.drawNeuron(frame, neuron);
    else {
      if (!isCurve) this.drawShades(frame);
      this.drawLayer("data", (layer) => this.drawOverlay(layer, false));
      if (isCurve) this.drawCurve(frame.curve);
    }
    this.drawProbe();
  }

  /** @param {Frame} frame @param {number} neuron */
  drawNeuron({ neurons, layout: { neuronShape } }, neuron) {
    const area = neuronShape[0] * neuronShape[1];
    this.drawPixels(neuronShape, (i) => this.neuronColours[neurons[neuron * area + i]]);
    this.drawLayer("grey data", (layer) => this.drawOverlay(layer, true));
  }

  drawProbe() {
    const { context, theme, plot } = this;
    const { probe } = this.player.touching;
    if (!probe || this.player.playing) return;
    const [x, y] = [this.across.pixel(probe[0]), probe.length > 1 ? this.up.pixel(probe[1]) : null];
    context.fillStyle = theme.ink;
    if (y === null) return context.fillRect(x - 0.5, plot.y, 1, plot.height);
    context.fillRect(x - 9, y - 1, 18, 2);
    context.fillRect(x - 1, y - 9, 2, 18);
  }

  /** @param {number} x @param {number} y */
  pointAt(x, y) {
    this.hands.probe(inside(this.plot, x, y) ? this.sampleAt(x, y, this.player.shown).at : null);
  }

  leave() {
    if (this.player.touching.probe) this.hands.probe(null);
  }

  get spots() {
    const { x, y, width, height } = this.plot;
    const shares = Array.from({ length: PROBE_STEPS }, (_, step) => (step + 0.5) / PROBE_STEPS);
    return shares.flatMap((across) => shares.map((down) => ({ x: x + across * width, y: y + down * height })));
  }

  /** @param {Frame} frame */
  drawShades({ shades, winners, layout }) {
    this.drawPixels(layout.shape, (i) => (winners.length ? this.classColours[winners[i]] : this.colours)[shades[i]]);
  }

  /** @param {number[]} shape @param {(index: number) => number} pixelAt */
  drawPixels([rows, columns], pixelAt) {
    this.bitmap = this.bitmap.sized(columns, rows);
    const { pixels } = this.bitmap;
    for (let i = 0; i < pixels.length; i++) pixels[i] = pixelAt(i);
    // The outer samples lie on the plot's very edge, so half of each is left off.
    const { x, y, width, height } = this.plot;
    const [top, tall] = rows > 1 ? [0.5, rows - 1] : [0, 1];
    this.context.drawImage(this.bitmap.finish(), 0.5, top, columns - 1, tall, x, y, width, height);
  }

  /** @param {Float32Array | number[]} values */
  drawCurve(values) {
    const { context, plot } = this;
    context.save();
    context.beginPath();
    context.rect(plot.x, plot.y, plot.width, plot.height);
    context.clip();
    context.beginPath();
    values.forEach((value, i) => {
      const y = this.up.pixel(value);
      context.lineTo(plot.x + (plot.width * i) / (values.length - 1), y);
    });
    context.strokeStyle = this.scene.colours.positive;
    context.lineWidth = this.theme.em / 4;
    context.stroke();
    context.restore();
  }

  // The data point under the pointer, or else the nearest place that the frame was worked out at.
  /** @param {number} x @param {number} y @param {Frame} frame */
  sampleAt(x, y, frame) {
    const [rows, columns] = frame.layout.shape;
    const inputs = this.scene.surface.axes.slice(0, rows > 1 ? 2 : 1);
    const point = this.points.findLast((p) => Math.hypot(p.x - x, p.y - y) <= this.radius + 1);
    if (point) return { point, at: point.row.slice(0, inputs.length) };
    const column = Math.round(((x - this.plot.x) / this.plot.width) * (columns - 1));
    const row = Math.round(((y - this.plot.y) / this.plot.height) * (rows - 1));
    const shares = [column / (columns - 1), 1 - row / (rows - 1)];
    const at = inputs.map(({ range: [low, high] }, i) => Number((low + shares[i] * (high - low)).toPrecision(12)));
    return { at, index: row * columns + column };
  }

  /** @param {number} x @param {number} y @param {Frame} frame */
  describe(x, y, frame) {
    if (!inside(this.plot, x, y)) return null;
    const { surface, classes, target } = this.scene;
    const { point, at, index } = this.sampleAt(x, y, frame);
    const place = at.map((value, i) => `${surface.axes[i].name} = ${number(value)}`).join(", ");
    if (!point) return [place, this.answer(frame, index)];
    const truth = classes.length ? classes[point.value].name : number(point.value);
    return [`${point.isTest ? "Test" : "Training"} point`, place, `${target} is ${truth}`];
  }

  /** @param {Frame} frame @param {number} index */
  answer({ curve, shades, winners }, index) {
    const { classes, target, probabilities, codes } = this.scene;
    if (curve.length) return `predicts ${target} = ${number(curve[index])}`;
    const byte = shades[index];
    if (byte === codes.notANumber) return "the output is NaN here";
    const value = this.shadeOf(byte);
    const name = classes[winners[index] ?? 1]?.name;
    if (probabilities) return `probability that ${target} is ${name}: ${Math.round(100 * value)}%`;
    const about = { 0: "at most", [codes.notANumber - 1]: "at least" }[byte] ?? "about";
    if (classes.length) return `output for ${name}: ${about} ${value.toFixed(2)}`;
    return `predicts ${target} of ${about} ${this.shadeText(value)}`;
  }

  // With as many digits as the shades can tell apart.
  /** @param {number} value */
  shadeText(value) {
    const digits = 1 + Math.floor(Math.log10(Math.abs(value) / this.scene.surface.shading.step || 1));
    return number(value, Math.max(1, Math.min(digits, 15)));
  }
}
