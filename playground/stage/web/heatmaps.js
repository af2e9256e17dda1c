// Each layer's weights as a heatmap, with its biases in a row below, and their colour scale.

import { Bitmap, fixed, inside, number, palette, parameterAt, weightAt, weightText } from "./drawing.js";
import { CanvasPanel } from "./panel.js";

// From a weight's share of the scale to a pixel. The root keeps small weights visible.
/** @param {Scene} scene */
export function weightColours(scene) {
  const colours = palette(scene, (byte) => Math.sign(byte - 127) * Math.sqrt(Math.abs(byte - 127) / 127) * 0.85);
  return (/** @type {number} */ share) => colours[Math.round(127 + 127 * Math.max(-1, Math.min(share, 1)))];
}

/** @typedef {Box & { first: number, rows: number }} Part */
/** @typedef {{ layer: Layer, parts: Part[], bitmap: Bitmap, named: boolean }} Heatmap */

export class Heatmaps extends CanvasPanel {
  /** @type {FramePart[]} */
  needs = ["parameters"];
  title = "Weights";

  hasSpots = true;

  constructor() {
    super("A heatmap of each layer's weights and biases");
  }

  caption() {
    return "inputs down, units across";
  }

  arrange() {
    const { network } = this.scene;
    const { em } = this.theme;
    this.colourOf = weightColours(this.scene);
    this.scale = new Bitmap(1, 101);
    this.scale.pixels.set(this.scale.pixels.map((_, i) => this.colourOf(1 - i / 50)));
    this.scale.finish();

    const { layers } = network;
    const hasRoomForNames = layers.length <= 3 && this.width > (4 + 6 * layers.length) * em;
    const gap = hasRoomForNames ? 2.6 * em : 0.5 * em;
    const names = network.inputs.length <= 10 ? network.inputs.map((name) => this.context.measureText(name).width) : [];
    this.nameRoom = Math.max(2.4 * em, Math.min(Math.max(...names), this.width / 6));
    const room = this.width - this.nameRoom - 4.6 * em - gap * (layers.length - 1);
    const shares = layers.map(({ units }) => Math.max(units ** 0.6, 0.3 * Math.max(...network.sizes.slice(1)) ** 0.6));
    const total = shares.reduce((sum, share) => sum + share);
    const top = 1.5 * em;
    let left = this.nameRoom + 0.4 * em;
    this.maps = layers.map((layer, index) => {
      const width = Math.floor(Math.min((room * shares[index]) / total, 5 * em * layer.units));
      const full = this.height - top - 6;
      const biasHeight = network.biases ? Math.max(em, Math.min(full / (layer.inputs + 1), 3 * em)) : 0;
      const height = Math.floor(Math.min(full - biasHeight, 3 * em * layer.inputs));
      const x = Math.round(left);
      left += width + gap;
      const parts = [{ x, y: top, width, height, first: 0, rows: layer.inputs }];
      if (network.biases)
        parts.push({ x, y: top + height + 4, width, height: biasHeight, first: layer.inputs, rows: 1 });
      return {
        layer,
        parts,
        bitmap: new Bitmap(layer.units, layer.inputs + 1),
        named: index === 0 || hasRoomForNames,
      };
    });
    this.bar = { x: left - gap + em, y: top, width: 0.8 * em, height: this.height - top - 6 };
  }

  /** @param {Frame} frame */
  draw({ parameters, rounding, weight_reach: [reach] }) {
    const { context } = this;
    context.imageSmoothingEnabled = false;
    context.strokeStyle = this.theme.rule;
    for (const map of this.maps) {
      const { pixels } = map.bitmap;
      for (let i = 0; i < pixels.length; i++) pixels[i] = this.colourOf(parameters[map.layer.start + i] / reach);
      map.bitmap.finish();
      for (const part of map.parts) this.drawPart(map, part, rounding.length ? null : parameters);
    }
    this.drawLayer("labels", (layer) => this.drawLabels(layer, reach), String(reach));
  }

  /** @param {Context} context @param {number} reach */
  drawLabels(context, reach) {
    const { bar } = this;
    for (const map of this.maps) {
      if (map.named) for (const part of map.parts) this.drawNames(context, map, part);
      this.drawTitle(context, map);
    }
    context.imageSmoothingEnabled = false;
    context.drawImage(this.scale.canvas, bar.x, bar.y, bar.width, bar.height);
    const end = reach < 1e4 ? String(reach) : number(reach, 1);
    [end, "0", `−${end}`].forEach((text, i) => {
      const y = bar.y + 0.5 * this.theme.em + (i * (bar.height - this.theme.em)) / 2;
      this.label(context, text, bar.x + bar.width + 3, y, "left");
    });
  }

  /** @param {Heatmap} map @param {Part} part @param {Float32Array | null} parameters to write in the cells */
  drawPart({ layer, bitmap }, { x, y, width, height, first, rows }, parameters) {
    const { context } = this;
    const { em } = this.theme;
    context.drawImage(bitmap.canvas, 0, first, layer.units, rows, x, y, width, height);
    context.strokeRect(x, y, width, height);
    const [cellWidth, cellHeight] = [width / layer.units, height / rows];
    if (cellHeight < 0.95 * em) return;
    for (let row = 0; row < rows; row++) {
      const middle = y + (row + 0.5) * cellHeight;
      for (let unit = 0; parameters && cellWidth >= 2.7 * em && unit < layer.units; unit++) {
        const weight = weightAt(parameters, layer, first + row, unit);
        const text = fixed(weight);
        this.label(context, text, x + (unit + 0.5) * cellWidth, middle, "center", cellWidth);
      }
    }
  }

  /** @param {Context} context @param {Heatmap} map @param {Part} part */
  drawNames(context, { layer }, { x, y, height, first, rows }) {
    const cellHeight = height / rows;
    if (cellHeight < 0.95 * this.theme.em) return;
    for (let row = 0; row < rows; row++) {
      const input = layer.index ? String(row + 1) : this.scene.network.inputs[row];
      this.label(context, first ? "bias" : input, x - 4, y + (row + 0.5) * cellHeight, "right", this.nameRoom);
    }
  }

  /** @param {Context} context @param {Heatmap} map */
  drawTitle(context, { layer, parts: [{ x, width }] }) {
    const [from, to] = this.scene.network.columns.slice(layer.index);
    const titles = [`${from.name} → ${to.name}`, `${from.shortest} → ${to.shortest}`, to.shortest];
    const title = titles.find((text) => context.measureText(text).width <= width + 4) ?? titles[2];
    this.label(context, title, x + width / 2, 0.7 * this.theme.em);
  }

  /** @param {number} x @param {number} y @param {Frame} frame */
  describe(x, y, frame) {
    const handle = this.handleAt(x, y);
    return handle && [handle.about, `${handle.kind} ${weightText(this.scene, frame, handle.place, 4)}`];
  }

  /** @param {number} x @param {number} y */
  handleAt(x, y) {
    for (const { layer, parts } of this.maps) {
      const part = parts.find((part) => inside(part, x, y));
      if (!part) continue;
      const row = part.first + Math.floor(((y - part.y) / part.height) * part.rows);
      const unit = Math.floor(((x - part.x) / part.width) * layer.units);
      return { ...parameterAt(this.scene.network, layer, row, unit), x, y };
    }
    return null;
  }

  get spots() {
    return this.maps.flatMap(({ layer: { units }, parts }) =>
      parts.flatMap(({ x, y, width, height, rows }) =>
        Array.from({ length: rows * units }, (_, cell) => ({
          x: x + (width * ((cell % units) + 0.5)) / units,
          y: y + (height * (Math.floor(cell / units) + 0.5)) / rows,
        })),
      ),
    );
  }
}
