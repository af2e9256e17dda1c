// The two charts beside the map.

import { drawMarker } from "../../../stage/web/markers.js";
import { ChartPanel } from "../../../stage/web/simple.js";

/** One racer's share of a frame's array. @param {Float32Array} numbers @param {number} place */
export const partOf = (numbers, place, size = 2) => {
  const part = [];
  for (let at = size * place; at < size * (place + 1); at++) part.push(numbers[at]);
  return part;
};

/** @param {Racer} racer @param {Frame} frame */
export const isOut = ({ blewUpAt }, { iteration }) => blewUpAt !== null && iteration >= blewUpAt;

export class RacePanel extends ChartPanel {
  get race() {
    return /** @type {RaceScene} */ (this.scene);
  }

  /** @param {Racer} racer @param {number} iteration */
  framesUntil({ blewUpAt }, iteration) {
    return this.race.frames.slice(0, Math.min(iteration, blewUpAt ?? Infinity) + 1);
  }
}

export class Fit extends RacePanel {
  title = "The fit";

  arrange() {
    const { inputs, range } = this.race.fit;
    this.setAxes([inputs[0], inputs.at(-1)], range);
  }

  /** @param {RaceFrame} frame */
  draw(frame) {
    const { theme } = this;
    const { points, inputs } = this.race.fit;
    this.drawAxes("x", "y");
    this.insidePlot(() => {
      this.race.racers.forEach((racer, place, { length }) => {
        if (isOut(racer, frame)) return;
        const curve = partOf(frame.fits, place, inputs.length).map((y, at) => [inputs[at], y]);
        // The earlier lines are wider, so that all show where they agree.
        this.drawLine(curve, racer.colour, ((length - place) * theme.em) / 6);
      });
      this.drawLayer("points", (layer) => {
        const dot = { shape: "circle", colour: theme.ink };
        for (const point of points) drawMarker(layer, dot, ...this.pixelOf(point), theme.em / 6, false, theme);
      });
    });
  }
}

export class Losses extends RacePanel {
  title = "Loss";

  arrange() {
    this.setAxes([0, this.race.plannedEnd], this.race.lossRange, { isLog: true });
  }

  /** @param {RaceFrame} frame */
  draw(frame) {
    const { context, theme, plot } = this;
    this.drawAxes("iteration");
    this.race.racers.forEach((racer, place) => {
      const line = this.framesUntil(racer, frame.iteration).map(({ iteration, losses }) => [iteration, losses[place]]);
      this.insidePlot(() => this.drawLine(line, racer.colour, theme.em / 7));
      const [x, y] = this.pixelOf(line.at(-1));
      const marker = isOut(racer, frame) ? { ...racer, shape: "x" } : racer;
      drawMarker(context, marker, x, Math.max(plot.y, Math.min(y, this.up.from)), theme.em / 3, false, theme);
    });
  }
}
