// The map of the loss, with each racer's path and gradient.

import { Bitmap, pixel } from "../../../stage/web/drawing.js";
import { drawMarker } from "../../../stage/web/markers.js";
import { isOut, partOf, RacePanel } from "./charts.js";

export class Landscape extends RacePanel {
  title = "Loss landscape";
  /** @type {number[]} */
  held = null; // where the visitor has the start, until the race has caught up
  #picture = new Bitmap(1, 1);
  #pictured = "";

  arrange() {
    const { reach, rows, bands } = this.race.map;
    this.setAxes([-reach, reach], [-reach, reach], { isSquare: true });
    const letters = rows.join("");
    if (letters === this.#pictured) return;
    this.#pictured = letters;
    this.#picture = this.#picture.sized(rows.length, rows.length);
    const shades = Array.from({ length: bands }, (_, band) => pixel(this.race.colours.positive, (0.7 * band) / bands));
    const first = "A".charCodeAt(0);
    for (let at = 0; at < letters.length; at++) this.#picture.pixels[at] = shades[letters.charCodeAt(at) - first];
    this.#picture.finish();
  }

  get start() {
    return this.held ?? this.race.start;
  }

  /** @param {RaceFrame} frame */
  draw(frame) {
    const { context, plot, theme, race } = this;
    this.drawLayer("map", (layer) => layer.drawImage(this.#picture.canvas, plot.x, plot.y, plot.width, plot.height));
    this.drawAxes(race.names[0], race.names[1]);
    this.insidePlot(() => {
      race.racers.forEach((racer, place) => {
        // While the start is held, the whole race shows, so that it can be seen to change.
        const frames = this.framesUntil(racer, this.held ? Infinity : frame.iteration);
        const path = frames.map(({ points }) => partOf(points, place));
        this.drawLine(path, racer.colour, theme.em / 7);
        context.fillStyle = racer.colour;
        for (const [x, y] of path.map((point) => this.pixelOf(point))) context.fillRect(x - 2, y - 2, 4, 4);
      });
    });
    this.drawStart();
    race.racers.forEach((racer, place) => {
      this.drawRacer(racer, place, frame);
    });
    for (const bottom of race.map.bottoms) this.label(context, "+", ...this.pixelOf(bottom));
  }

  drawStart() {
    const { context, theme } = this;
    const [x, y] = this.pixelOf(this.start);
    context.beginPath();
    context.arc(x, y, 0.9 * theme.em, 0, 2 * Math.PI);
    Object.assign(context, { strokeStyle: theme.ink, lineWidth: 2 }).stroke();
    this.label(context, "start", x, y + (y > this.up.from - 2.4 * theme.em ? -1.6 : 1.6) * theme.em);
  }

  // One that has left the map waits at its edge, hollow.
  /** @param {Racer} racer @param {number} place @param {RaceFrame} frame */
  drawRacer(racer, place, frame) {
    const { context, theme } = this;
    const point = partOf(frame.points, place);
    const beyond = Math.max(1, ...point.map((value) => Math.abs(value) / this.race.map.reach));
    const [x, y] = this.pixelOf(point.map((value) => value / beyond));
    if (beyond === 1) this.drawArrow(x, y, partOf(frame.gradients, place));
    const marker = isOut(racer, frame) ? { ...racer, shape: "x" } : racer;
    drawMarker(context, marker, x, y, (0.55 - 0.07 * place) * theme.em, beyond > 1, theme);
  }

  // Gradients differ a thousandfold in one race, so its length grows only with the logarithm.
  /** @param {number} x @param {number} y @param {number[]} gradient */
  drawArrow(x, y, [across, up]) {
    const { context } = this;
    const { em, ink } = this.theme;
    const length = 0.7 * em * Math.log1p(100 * Math.hypot(across, up));
    if (length < 0.5 * em) return; // it would lie under the marker
    context.save();
    context.translate(x, y);
    context.rotate(Math.atan2(up, -across));
    Object.assign(context, { strokeStyle: ink, lineWidth: em / 8, lineJoin: "round" });
    const head = 0.35 * em;
    context.stroke(new Path2D(`M0 0H${length}m${-head} ${-head}l${head} ${head}l${-head} ${head}`));
    context.restore();
  }
}
