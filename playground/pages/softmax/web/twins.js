// The Softmax page's twins, played together. pages/softmax/twin_timeline.py is the other end.

import { element, setText } from "../../../stage/web/drawing.js";
import { mounting } from "../../../stage/web/mounting.js";
import { ChartPanel, SimpleView } from "../../../stage/web/simple.js";
import { Surface } from "../../../stage/web/surface.js";

/**
 * @typedef {{ name: string, colour: string, diesAt: number | null, ring: number[] | null }} Twin
 * @typedef {{ lines: number[][], range: number[], edge?: { value: number, text: string } }} Chart
 * @typedef {Scene & { twins: Twin[], charts: Chart[], story: string[] }} TwinsScene
 * @typedef {Frame & { pair: Frame[] }} TwinsFrame
 */

/** @param {Twin} twin @param {Frame} frame */
const isDead = ({ diesAt }, { iteration }) => diesAt !== null && iteration >= diesAt;

class TwinSurface extends Surface {
  /** @param {number[]} point */
  ring([x, y]) {
    const { context, theme } = this;
    context.beginPath();
    context.arc(this.across.pixel(x), this.up.pixel(y), 0.8 * theme.em, 0, 2 * Math.PI);
    for (const [colour, width] of Object.entries({ black: 6, white: 2.5 })) {
      Object.assign(context, { strokeStyle: colour, lineWidth: width }).stroke();
    }
  }
}

// A line for each twin, as far as the frame on screen.
class TwinChart extends ChartPanel {
  /** @param {string} title @param {number} index */
  constructor(title, index) {
    super(`${title} of both twins against iteration`);
    this.title = title;
    this.index = index;
  }

  /** @param {Frame} frame */
  draw(frame) {
    const { twins, charts, plannedEnd } = /** @type {TwinsScene} */ (this.scene);
    const { lines, range, edge } = charts[this.index];
    this.setAxes([0, plannedEnd], range);
    this.drawAxes("iteration");
    const { context, across, up } = this;
    const { em } = this.theme;
    if (edge) {
      context.fillStyle = "#d1492e30";
      context.fillRect(across.from, up.to, across.to - across.from, up.pixel(edge.value) - up.to);
      this.label(context, edge.text, across.from + 4, up.to + 0.7 * em, "left");
    }
    twins.forEach((twin, place) => {
      const shown = lines[place].slice(0, frame.iteration + 1);
      const points = shown.flatMap((value, at) => (value === null ? [] : [[at, value]]));
      // The first line is wide and lies underneath, so that it shows where the two agree.
      this.drawLine(points, twin.colour, place ? em / 7 : em / 2.6);
      if (!isDead(twin, frame)) return;
      const last = shown.findLast((value) => value !== null);
      this.label(context, "✕ NaN", across.pixel(twin.diesAt) - 0.4 * em, up.pixel(last) - 0.3 * em, "left");
    });
  }
}

class TwinsView extends SimpleView {
  surfaces = [0, 1].map(() => new TwinSurface(this.player, this.hands));
  charts = ["Largest logit", "Loss"].map((title, index) => new TwinChart(title, index));
  sides = this.surfaces.map((panel) => this.section(panel, "twins-side"));

  constructor() {
    super("twins");
    const sections = [...this.sides, ...this.charts.map((panel) => this.section(panel, "twins-chart"))];
    this.root.append(element("div", "twins-panels", ...sections.map(({ node }) => node)), this.story);
    this.story.classList.add("twins-story");
  }

  /** @returns {Sight} */
  get sight() {
    return { parts: ["surface"], pixels: Math.round((this.surfaces[0].width ?? 0) * devicePixelRatio) };
  }

  /** @param {Reply} reply */
  receive(reply) {
    const frames = reply.frames.flatMap((frame, at, all) => (at % 2 ? [] : [{ ...frame, pair: [frame, all[at + 1]] }]));
    super.receive({ ...reply, frames });
  }

  /** @param {TwinsFrame} frame */
  draw(frame) {
    const scene = /** @type {TwinsScene} */ (this.player.scene);
    this.paintPanels(this.charts, frame);
    scene.twins.forEach((twin, place) => {
      const [surface, { title, caption, node }] = [this.surfaces[place], this.sides[place]];
      const dead = isDead(twin, frame);
      surface.paint(frame.pair[place]);
      if (dead && twin.ring && surface.isVisible) surface.ring(twin.ring);
      setText(title, twin.name);
      const score = new TextDecoder().decode(frame.pair[place].score_text).trim();
      setText(caption, dead ? `died at ${twin.diesAt}; grey is NaN` : `${score} right`);
      node.style.setProperty("--twin", twin.colour);
    });
    const [naive] = scene.twins;
    setText(this.story, scene.story[Number(frame.iteration >= (naive.diesAt ?? scene.plannedEnd))]);
    this.story.classList.toggle("is-bad", isDead(naive, frame));
  }
}

export const mount = mounting(() => new TwinsView());
