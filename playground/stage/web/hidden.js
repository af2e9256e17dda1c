// The data and a grid of the input plane, as one layer sees them. charts/hidden_space.py works it out.

import { Axis, drawGrid } from "./axes.js";
import { element, setText } from "./drawing.js";
import { drawMarker, markerFor } from "./markers.js";
import { CanvasPanel } from "./panel.js";

/** @import { Hands } from "./hands.js" */
/** @import { Player } from "./player.js" */

// The part of a polygon where x·a + y·b + c is not below 0.
/** @param {number[][]} corners @param {number[]} line */
function cut(corners, [a, b, c]) {
  return corners.flatMap((from, place) => {
    const to = corners[(place + 1) % corners.length];
    const [here, there] = [from, to].map(([x, y]) => x * a + y * b + c);
    const crossing = from.map((at, axis) => at + ((to[axis] - at) * here) / (here - there));
    return [...(here >= 0 ? [from] : []), ...(here >= 0 !== there >= 0 ? [crossing] : [])];
  });
}

export class Hidden extends CanvasPanel {
  title = "Hidden space";
  hint = "Each point is placed by what a layer's units give for it. The grid was square on the input plane.";
  note = element("div", "stage-note");
  choice = Object.assign(element("select", "stage-layer"), { ariaLabel: "Layer to show" });

  /** @param {Player} _player @param {Hands} hands */
  constructor(_player, hands) {
    super("The data as a hidden layer sees it");
    this.controls = [element("div", "stage-buttons", this.choice, this.note)];
    this.choice.onchange = () => {
      this.choose();
      hands.refit();
    };
  }

  /** @param {Scene} scene */
  open(scene) {
    const { layers } = scene.hidden;
    const chosen = Math.min(scene.hidden.chosen ?? Infinity, layers.length) - 1;
    super.open(scene);
    this.choice.replaceChildren(...layers.map(({ layer }) => new Option(scene.network.columns[layer].name)));
    Object.assign(this.choice, { selectedIndex: chosen, hidden: layers.length < 2 });
    this.choose();
  }

  choose() {
    this.view = this.scene.hidden.layers[this.choice.selectedIndex];
    this.needs = [/** @type {FramePart} */ (`hidden${this.view.layer}`)];
    setText(this.note, this.view.note);
  }

  get sharpWidth() {
    return this.plot.width;
  }

  arrange() {
    const { em } = this.theme;
    const [left, below] = this.view.isExact ? [3.6 * em, 2.6 * em] : [1.5 * em, 1.5 * em];
    const side = Math.min(this.width - left - em, this.height - below - 0.5 * em);
    this.plot = { x: left + (this.width - left - em - side) / 2, y: 0.5 * em, width: side, height: side };
    const { classes, surface } = this.scene;
    this.isLettered = surface.pictureWidth && classes.length && classes.every(({ name }) => name.length < 3);
    this.markers = this.scene.hidden.values.map((value) => markerFor(this.scene, value, true));
  }

  caption() {
    return this.view.caption;
  }

  /** @param {Frame} frame */
  draw(frame) {
    const { context, plot, theme, view } = this;
    const { layers, lines, places } = this.scene.hidden;
    const painted = layers.filter(({ layer }) => frame.layout.parts.includes(`hidden${layer}`));
    /** @type {<T extends Float32Array | Uint16Array>(field: T) => T} */
    const ours = (field) => {
      const [length, place] = [field.length / painted.length, painted.indexOf(view)];
      return /** @type {any} */ (field.subarray(place * length, (place + 1) * length));
    };
    const [left, right, low, high] = ours(frame.hidden_ranges);
    if (!Number.isFinite(right - left + high - low)) {
      return this.label(context, "This layer has overflowed.", this.width / 2, this.height / 2);
    }
    /** @type {(x: number, y: number) => [number, number]} */
    const pixel = (x, y) => [plot.x + x * plot.width, plot.y + (1 - y) * plot.height];
    const spots = ours(frame.hidden_places);
    /** @param {number} index */
    const spot = (index) => pixel(spots[2 * index] / places, spots[2 * index + 1] / places);
    const across = new Axis([left, right], plot.x, plot.x + plot.width);
    const up = new Axis([low, high], plot.y + plot.height, plot.y);
    const ticks = [across, up].map((axis, i) => (view.isExact && view.axes[i] ? axis.ticks(3 * theme.em) : []));
    drawGrid(this, context, { across, up, ticks, names: view.axes, hasLines: false });
    if (view.hasBorders) this.drawRegions(ours(frame.hidden_scores), pixel);

    const points = this.markers.length;
    const along = (spots.length / 2 - points) / lines;
    context.beginPath();
    for (let line = 0; line < lines; line++) {
      context.moveTo(...spot(points + line * along));
      for (let step = 1; step < along; step++) context.lineTo(...spot(points + line * along + step));
    }
    Object.assign(context, { strokeStyle: theme.rule, lineWidth: 1 }).stroke();
    const radius = (plot.height / 260) * Math.max(1.8, Math.min(40 / Math.sqrt(points), 7));
    context.textAlign = "center";
    for (const [index, marker] of this.markers.entries()) {
      context.fillStyle = marker.colour;
      if (this.isLettered) context.fillText(/** @type {Class} */ (marker).name, ...spot(index));
      else drawMarker(context, marker, ...spot(index), radius, false, theme);
    }
  }

  // Each class has the part of the picture where its score is the highest.
  /** @param {Float32Array} scores @param {(x: number, y: number) => [number, number]} pixel */
  drawRegions(scores, pixel) {
    const { context, scene } = this;
    const lines = scene.classes.map((_, index) => [...scores.subarray(3 * index, 3 * index + 3)]);
    if (!scores.some(Boolean)) return; // every class ties everywhere
    // biome-ignore format: a square
    const whole = [[0, 0], [1, 0], [1, 1], [0, 1]];
    lines.forEach((own, index) => {
      const corners = lines.map((other) => own.map((term, i) => term - other[i])).reduce(cut, whole);
      context.beginPath();
      for (const [x, y] of corners) context.lineTo(...pixel(x, y));
      context.closePath();
      Object.assign(context, { fillStyle: `${scene.classes[index].colour}38` }).fill();
      Object.assign(context, { strokeStyle: this.theme.ink, lineWidth: 1.2 }).stroke();
    });
  }
}
