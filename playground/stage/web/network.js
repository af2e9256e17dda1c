// The diagram: a picture in each neuron, and an edge for each weight.

import {
  Bitmap,
  element,
  fixed,
  inside,
  number,
  palette,
  parameterAt,
  setChanged,
  unitName,
  weightText,
  whole,
} from "./drawing.js";
import { CanvasPanel } from "./panel.js";

/** @import { Hands } from "./hands.js" */
/** @import { Player } from "./player.js" */

const MOST_EDGES = 600;
const MOST_CURVED_EDGES = 250;

// From 0 to 1, and the same all through a run.
/** @param {number} weight */
const boldness = (weight) => Math.tanh(Math.abs(weight) / 2.5);

/** @typedef {Box & { neuron: number, column: number, unit: number }} Tile */

export class Network extends CanvasPanel {
  /** @type {FramePart[]} */
  needs = ["neurons", "parameters"];
  title = "Network";
  /** @type {Tile} */
  hovered = null;
  /** @type {Set<Tile>} */
  dropped = new Set();

  hasSpots = true;

  /** @param {Player} player @param {Hands} hands */
  constructor(player, hands) {
    super("The network's neurons and weights");
    this.player = player;
    this.hands = hands;
    this.sizers = element("div", "stage-sizers");
    this.layerSizer = element("span", "stage-sizer");
    this.controls = [this.layerSizer];
    this.box.append(this.sizers);
    this.atlas = new Bitmap(1, 1);
  }

  arrange() {
    this.hovered = this.hands.pointed = null;
    const { network, codes } = this.scene;
    const { em } = this.theme;
    this.layers = network.layers;
    this.colours = palette(this.scene, (byte) => (byte - codes.neuronZero) / codes.neuronZero);
    this.edgeCount = this.layers.reduce((sum, { inputs, units }) => sum + inputs * units, 0);

    /** @param {string[]} names */
    const roomFor = (names) => {
      const widest = Math.max(...names.slice(0, 64).map((name) => this.context.measureText(name).width));
      return names.length * em > this.height - 2 * em ? 0 : Math.min(widest, this.width / 6) + 6;
    };
    this.room = [this.scene.surface.pictureWidth ? 0 : roomFor(network.inputs), roomFor(network.outputs)];
    const span = this.width - this.room[0] - this.room[1] - 4;
    const last = network.sizes.length - 1;
    const side = this.scene.surface.pictureWidth;
    const blocks = network.pictured.map((count, column) => {
      const named = (column === 0 && this.room[0]) || (column === last && this.room[1]);
      if (column === 0 && side) return this.pictureBlock(side, span / (last + 1));
      return this.blockFor(count, span / (last + 1), named ? 1 : 8);
    });
    const gap = (span - blocks.reduce((sum, block) => sum + block.width, 0)) / last;
    let [left, neuron] = [this.room[0] + 2, 0];
    this.columns = blocks.map(({ across, size, pitch, width }, column) => {
      const count = network.pictured[column];
      const down = Math.ceil(count / across);
      const top = this.top + (this.height - this.top - down * pitch) / 2 + (pitch - size) / 2;
      /** @param {number} unit */
      const placeOf = (unit) =>
        column === 0 && side ? [unit % side, Math.floor(unit / side)] : [Math.floor(unit / down), unit % down];
      const tiles = Array.from({ length: count }, (_, unit) => ({
        x: Math.round(left + placeOf(unit)[0] * size * 1.12),
        y: Math.round(top + placeOf(unit)[1] * pitch),
        width: size,
        height: size,
        neuron: neuron++,
        column,
        unit,
      }));
      const centre = left + width / 2;
      left += width + gap;
      return { tiles, centre, room: width + gap };
    });
    this.addSizers();
  }

  // The buttons that add and take away units and layers.
  addSizers() {
    const { sizes, most, columns } = this.scene.network;
    const focused = document.activeElement?.ariaLabel;
    /** @param {string} what @param {number | null} layer @param {number} count @param {number[]} range */
    const pair = (what, layer, count, [least, greatest]) =>
      [-1, 1].map((by) =>
        Object.assign(element("button", "", by > 0 ? "+" : "−"), {
          type: "button",
          ariaLabel: `${by > 0 ? "Add" : "Remove"} ${what}`,
          title: `${by > 0 ? "Add" : "Remove"} ${what}`,
          disabled: count + by < least || count + by > greatest,
          onclick: () => this.hands.change({ resize: [layer, by] }),
        }),
      );
    const [fewer, more] = pair("a layer", null, sizes.length - 2, [0, most.layers]);
    this.layerSizer.replaceChildren(fewer, "layers", more);
    this.sizers.replaceChildren(
      ...this.columns.slice(1, -1).map(({ centre }, index) => {
        const layer = index + 1;
        const sizer = element(
          "span",
          "stage-sizer",
          ...pair(`a unit in ${columns[layer].name}`, layer, sizes[layer], [1, most.units]),
        );
        const room = (this.columns.at(-2).centre - this.columns[1].centre) / (sizes.length - 3);
        sizer.style.left = `${centre}px`;
        if (room > 0) sizer.style.maxWidth = `${room - 3}px`;
        return sizer;
      }),
    );
    for (const button of [...this.layerSizer.children, ...this.sizers.querySelectorAll("button")]) {
      if (button instanceof HTMLElement && button.ariaLabel === focused) button.focus();
    }
  }

  // Above the neurons are the columns' names, and the buttons if there are any.
  get top() {
    return (this.hands.canChange ? 3.4 : 1.5) * this.theme.em;
  }

  // A tall layer folds into several files, but only once its pictures get too small to read.
  /** @param {number} count @param {number} room @param {number} mostAcross */
  blockFor(count, room, mostAcross) {
    const { em } = this.theme;
    const height = this.height - this.top;
    let best = { across: 0, size: 0, pitch: 0, width: 0 };
    for (let across = 1; across <= mostAcross && best.size < 1.15 * em; across++) {
      const pitch = Math.min(height / Math.ceil(count / across), 6.5 * em);
      const size = Math.max(2, Math.floor(Math.min(4.4 * em, 0.8 * pitch, (0.66 * room) / across)));
      if (size > best.size) best = { across, size, pitch, width: size * (1 + 1.12 * (across - 1)) };
    }
    return best;
  }

  /** @param {number} side @param {number} room */
  pictureBlock(side, room) {
    const size = Math.max(1, Math.floor((0.8 * Math.min(room, this.height - this.top)) / side / 1.12));
    return { across: side, size, pitch: 1.12 * size, width: size * (1 + 1.12 * (side - 1)) };
  }

  /** @param {Frame} frame */
  draw(frame) {
    const { context } = this;
    const hidden = this.columns.slice(1, -1).flatMap(({ tiles }) => tiles);
    this.dropped = new Set(hidden.filter((_, place) => frame.dropped[place]));
    for (const layer of this.layers) this.drawEdges(layer, frame.parameters);
    context.globalAlpha = 1;
    const [, columns] = frame.layout.neuronShape;
    this.atlas = this.atlas.sized(columns, frame.neurons.length / columns);
    const { pixels } = this.atlas;
    for (let i = 0; i < pixels.length; i++) pixels[i] = this.colours[frame.neurons[i]];
    this.atlas.finish();
    for (const { tiles } of this.columns) for (const tile of tiles) this.drawNeuron(tile, frame);
    this.drawLayer("labels", (layer) => this.drawLabels(layer));
    this.drawProbe(frame);
  }

  /** @param {Layer} layer @param {Float32Array} parameters */
  drawEdges({ index, start, inputs, units }, parameters) {
    const { context, hovered } = this;
    const { positive, negative } = this.scene.colours;
    const weights = parameters.subarray(start, start + inputs * units);
    const quota = this.edgeCount > MOST_EDGES ? Math.floor(MOST_EDGES / this.layers.length) : Infinity;
    const faintest =
      weights.length > quota
        ? weights
            .map(Math.abs)
            .sort()
            .at(-quota - 1)
        : 0;
    const curved = this.edgeCount <= MOST_CURVED_EDGES;
    const widest = this.theme.em * (this.edgeCount <= 40 ? 0.55 : curved ? 0.3 : 0.12);
    for (const from of this.columns[index].tiles) {
      for (const to of this.columns[index + 1].tiles) {
        const weight = weights[from.unit * units + to.unit];
        if (hovered ? hovered !== from && hovered !== to : !(Math.abs(weight) > faintest)) continue;
        const [x0, y0, x1, y1] = [from.x + from.width, from.y + from.height / 2, to.x, to.y + to.height / 2];
        context.beginPath();
        context.moveTo(x0, y0);
        if (curved) context.bezierCurveTo((x0 + x1) / 2, y0, (x0 + x1) / 2, y1, x1, y1);
        else context.lineTo(x1, y1);
        context.strokeStyle = weight > 0 ? positive : negative;
        context.globalAlpha = (0.3 + 0.65 * boldness(weight)) * (this.dropped.has(from) ? 0.3 : 1);
        context.lineWidth = 0.5 + widest * boldness(weight);
        context.stroke();
      }
    }
  }

  /** @param {Tile} tile @param {Frame} frame */
  drawNeuron(tile, frame) {
    const { context, theme } = this;
    const { network, colours, codes } = this.scene;
    const { x, y, width, height, neuron } = tile;
    const [rows, columns] = frame.layout.neuronShape;
    context.fillStyle = theme.paper;
    context.fillRect(x, y, width, height);
    const isOff = this.hands.isOff(tile.column, tile.unit, frame.iteration);
    context.globalAlpha = isOff ? 0.15 : rows > 1 ? 0.9 : 0.35;
    context.imageSmoothingEnabled = rows > 1;
    const [top, tall] = rows > 1 ? [0.5, rows - 1] : [0, 1];
    context.drawImage(this.atlas.canvas, 0.5, neuron * rows + top, columns - 1, tall, x, y, width, height);
    context.globalAlpha = 1;
    context.lineWidth = 1;
    if (rows === 1) {
      context.beginPath();
      frame.neurons.subarray(neuron * columns, (neuron + 1) * columns).forEach((byte, i) => {
        context.lineTo(x + (width * i) / (columns - 1), y + height * (0.95 - (0.45 * byte) / codes.neuronZero));
      });
      context.strokeStyle = theme.ink;
      context.stroke();
    }
    context.strokeStyle = tile === this.hovered ? theme.ink : theme.rule;
    const isPixel = this.scene.surface.pictureWidth && !tile.column;
    if (!isPixel || tile === this.hovered) context.strokeRect(x + 0.5, y + 0.5, width - 1, height - 1);
    if (this.dropped.has(tile)) {
      context.beginPath();
      context.moveTo(x, y + height);
      context.lineTo(x + width, y);
      Object.assign(context, { strokeStyle: theme.ink, lineWidth: 2 }).stroke();
    }
    if (isOff) this.label(context, width > 1.6 * theme.em ? "off" : "×", x + width / 2, y + height / 2);
    else if (tile.column && network.biases) {
      // The bias is a bar under the neuron, growing from the middle.
      const bias = this.biasOf(tile, frame);
      const length = Math.sign(bias) * Math.max(1, (width / 2) * boldness(bias));
      context.fillStyle = bias > 0 ? colours.positive : colours.negative;
      context.fillRect(x + width / 2, y + height + 1, length, Math.max(1.5, height / 10));
    }
  }

  /** @param {Context} context */
  drawLabels(context) {
    const { network } = this.scene;
    this.columns.forEach(({ tiles, centre, room }, column) => {
      const size = network.sizes[column];
      let { name, short } = network.columns[column];
      if (tiles.length < size) name = `${tiles.length} of ${whole(size)} ${name}`;
      else if (context.measureText(name).width > room - 4) name = short;
      const half = context.measureText(name).width / 2;
      this.label(context, name, Math.max(half, Math.min(centre, this.width - half)), 0.7 * this.theme.em);
    });
    for (const { x, y, height, unit } of this.room[0] ? this.columns[0].tiles : []) {
      this.label(context, network.inputs[unit], x - 5, y + height / 2, "right", this.room[0] - 5);
    }
    for (const { x, y, width, height, unit } of this.room[1] ? this.columns.at(-1).tiles : []) {
      const fits = context.measureText(network.outputs[unit]).width <= this.room[1] - 5;
      const isOneEach = this.scene.classes.length === network.outputs.length;
      const name = fits || !isOneEach ? network.outputs[unit] : this.scene.classes[unit].name;
      this.label(context, name, x + width + 5, y + height / 2, "left", this.room[1] - 5);
    }
  }

  /** @param {Frame} frame @returns {number[][] | undefined} */
  probedIn(frame) {
    const { probed, touching } = this.player;
    return touching.probe && probed?.iteration === frame.iteration ? probed.values : undefined;
  }

  // Each neuron's value at the probe, written on it.
  /** @param {Frame} frame */
  drawProbe(frame) {
    const { context, theme } = this;
    this.probedIn(frame)?.forEach((values, column) => {
      for (const { x, y, width, height, unit } of this.columns[column].tiles) {
        if (height < 0.9 * theme.em || this.hands.isOff(column, unit, frame.iteration)) continue;
        const value = values[unit] ?? Number.NaN;
        const text = fixed(value);
        const wide = context.measureText(text).width + 4;
        context.fillStyle = theme.paper;
        context.fillRect(x + (width - wide) / 2, y + (height - 1.1 * theme.em) / 2, wide, 1.1 * theme.em);
        this.label(context, text, x + width / 2, y + height / 2);
      }
    });
    setChanged(this.canvas.dataset, { probed: JSON.stringify(this.probedIn(frame) ?? null) });
  }

  /** @param {Frame} frame */
  caption(frame) {
    if (this.scene.network.dropouts.findLast(([from]) => from <= frame.iteration)?.[1])
      return "struck out: dropped for the next training row";
    if (this.scene.surface.pictureWidth) return "looking at one training picture";
    const key = `${this.scene.colourKey}${this.scene.network.biases ? "; bars are biases" : ""}`;
    return this.edgeCount > MOST_EDGES ? `strongest of ${whole(this.edgeCount)} weights; ${key}` : key;
  }

  /** @param {Tile} tile @param {Frame} frame */
  biasOf({ column, unit }, frame) {
    return frame.parameters[this.layers[column - 1].biases + unit];
  }

  /** @param {number} x @param {number} y */
  tileAt(x, y) {
    return this.columns.flatMap(({ tiles }) => tiles).find((tile) => inside(tile, x, y)) ?? null;
  }

  get spots() {
    const tiles = this.columns.flatMap(({ tiles }) => tiles);
    return tiles.map(({ x, y, width, height }) => ({ x: x + width / 2, y: y + height / 2 }));
  }

  /** @param {number} x @param {number} y @returns {Handle | null} */
  handleAt(x, y) {
    const { network } = this.scene;
    const tile = this.tileAt(x, y);
    if (!tile) return this.edgeAt(x, y);
    const { column, unit } = tile;
    const neuron = column && column < this.layers.length ? { column, unit } : undefined;
    if (!column || !(neuron || network.biases)) return null;
    const bias = parameterAt(network, this.layers[column - 1], this.layers[column - 1].inputs, unit);
    return { ...(network.biases ? bias : { name: bias.about, place: null }), neuron, x, y: tile.y + tile.height - 16 };
  }

  /** @param {number} x @param {number} y @param {Frame} frame */
  describe(x, y, frame) {
    const tile = this.tileAt(x, y);
    if (!tile) {
      const edge = this.edgeAt(x, y);
      return edge && [edge.about, `weight ${weightText(this.scene, frame, edge.place)}`];
    }
    const { network } = this.scene;
    const [low, high] = frame.neuron_ranges.subarray(2 * tile.neuron);
    const gives = low === high ? `gives ${number(low)}` : `gives ${number(low)} to ${number(high)} across the picture`;
    return [
      unitName(network, tile.column, tile.unit),
      ...(frame.layout.isSharp ? [gives] : []),
      ...(this.dropped.has(tile) ? ["dropped for the next update's first row"] : []),
      ...(tile.column && network.biases
        ? [`bias ${weightText(this.scene, frame, this.layers[tile.column - 1].biases + tile.unit)}`]
        : []),
    ];
  }

  leave() {
    this.hover(null);
  }

  /** @param {number} x @param {number} y */
  pointAt(x, y) {
    this.hover(this.tileAt(x, y));
  }

  /** @param {Tile} tile */
  hover(tile) {
    this.hovered = tile;
    this.hands.point(tile && { neuron: tile.neuron, name: unitName(this.scene.network, tile.column, tile.unit) });
  }

  /** @param {number} x @param {number} y */
  edgeAt(x, y) {
    if (this.edgeCount > MOST_CURVED_EDGES) return null;
    /** @type {{ distance: number, from?: Tile, to?: Tile }} */
    let nearest = { distance: 6 };
    for (const { index } of this.layers) {
      for (const from of this.columns[index].tiles) {
        for (const to of this.columns[index + 1].tiles) {
          const [x0, y0, x1, y1] = [from.x + from.width, from.y + from.height / 2, to.x, to.y + to.height / 2];
          if (x < x0 || x > x1) continue;
          for (let t = 0; t <= 1; t += 1 / 64) {
            const along = 1.5 * t * (1 - t) + t ** 3;
            const distance = Math.hypot(x0 + (x1 - x0) * along - x, y0 + (y1 - y0) * t * t * (3 - 2 * t) - y);
            if (distance < nearest.distance) nearest = { distance, from, to };
          }
        }
      }
    }
    if (!nearest.from) return null;
    const { from, to } = nearest;
    return { ...parameterAt(this.scene.network, this.layers[from.column], from.unit, to.unit), x, y };
  }
}
