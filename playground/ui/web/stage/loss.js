// The loss chart. Plotly draws the axes, legend and previous run, and handles hover and zoom.
// An update of Plotly costs two frames, so the moving curves are drawn on a canvas above it,
// and Plotly is told their numbers only when the picture comes to rest.

import { DRAG } from "../assets.js";
import { Panel, element } from "./drawing.js";

const REST_MS = 200;
const CURVES = ["train", "test"];

export class Loss extends Panel {
  log = { x: true, y: false };
  #rest;
  #plotted = "";

  constructor(label, player, loadPlotly) {
    super(label);
    this.player = player;
    this.chart = element("div", "stage-chart");
    this.box.prepend(this.chart);
    this.box.classList.add("stage-loss");
    // After the first paint, which should not wait for five megabytes of script.
    setTimeout(async () => {
      this.plotly = await loadPlotly();
      if (player.shown) this.paint(player.shown);
    }, 30);
  }

  arrange() {
    const grow = this.theme.em / 13;
    const { margin } = this.scene.chart.layout;
    this.margin = { ...margin, l: margin.l * grow, r: margin.r * grow, t: margin.t * grow, b: margin.b * grow };
    const { l, r, t, b } = this.margin;
    this.plot = { x: l, y: t, width: this.width - l - r, height: this.height - t - b };
    this.#plotted = "";
  }

  rowsUntil(frame) {
    const rows = this.player.history.filter((row) => row[0] < frame.iteration);
    return [...rows, [frame.iteration, ...frame.measures]];
  }

  get layout() {
    const { layout } = this.scene.chart;
    const { ink, font, em, paper } = this.theme;
    const straight = { type: "linear", range: [0, this.scene.plannedEnd], dtick: null };
    const type = this.log.y ? "log" : "linear";
    return structuredClone({
      ...layout,
      width: this.width,
      height: this.height,
      margin: this.margin,
      font: { color: ink, family: font, size: em },
      dragmode: DRAG,
      hoverlabel: { bgcolor: paper },
      uirevision: `${this.player.cue} ${this.log.x} ${this.log.y}`,
      xaxis: { ...layout.xaxis, ...(this.log.x ? {} : straight) },
      yaxis: { ...layout.yaxis, type, range: this.player.lossRanges[type] },
    });
  }

  replot(frame) {
    const rows = this.rowsUntil(frame);
    const data = this.scene.chart.data.map((trace) => {
      const column = 1 + CURVES.indexOf(trace.uid);
      return column ? { ...trace, x: rows.map((row) => row[0]), y: rows.map((row) => row[column]) } : trace;
    });
    const first = !this.chart.on;
    this.plotly.react(this.chart, data, this.layout, { displayModeBar: false, doubleClick: "reset" });
    if (first) this.chart.on("plotly_relayout", () => this.paint(this.player.shown));
  }

  draw(frame) {
    clearTimeout(this.#rest);
    if (this.plotly) {
      const axes = JSON.stringify([this.log, this.player.lossRanges[this.log.y ? "log" : "linear"]]);
      // New axes wait for the next turn of the event loop, so the other panels are seen first.
      this.#rest = setTimeout(() => {
        this.#plotted = axes;
        if (!this.player.shown || !this.box.isConnected) return;
        this.replot(this.player.shown);
        this.context.clearRect(0, 0, this.width, this.height);
        this.drawCurves(this.player.shown);
      }, axes === this.#plotted ? REST_MS : 0);
    }
    this.drawCurves(frame);
  }

  drawBest(x) {
    const { context, plot, theme } = this;
    const onLeft = x > plot.x + plot.width / 2;
    context.fillStyle = theme.ink;
    context.fillRect(x - 0.5, plot.y, 1, plot.height);
    this.label(context, "best test loss", x + (onLeft ? -4 : 4), plot.y + 0.6 * theme.em, onLeft ? "right" : "left");
  }

  drawCurves(frame) {
    const { context, plot } = this;
    const { xaxis, yaxis } = this.#plotted ? this.chart.layout : this.layout;
    const share = ({ type, range: [low, high] }, value) =>
      ((type === "log" ? Math.log10(Math.max(value, 1e-300)) : value) - low) / (high - low);
    const toX = (iteration) => plot.x + plot.width * share(xaxis, xaxis.type === "log" ? Math.max(iteration, 1) : iteration);
    const toY = (loss) => plot.y + plot.height * (1 - Math.min(share(yaxis, loss), 100));
    // A logarithmic axis has no place for iteration 0; its dot waits at the left edge.
    const rows = this.rowsUntil(frame).filter(([iteration]) => iteration || xaxis.type !== "log");
    context.save();
    context.beginPath();
    context.rect(plot.x - 5, plot.y - 2, plot.width + 10, plot.height + 6);
    context.clip();
    for (const { uid, line } of this.scene.chart.data.filter(({ uid }) => CURVES.includes(uid))) {
      const column = CURVES.indexOf(uid);
      context.strokeStyle = context.fillStyle = line.color;
      context.lineWidth = (line.width * this.theme.em) / 13;
      context.lineJoin = "bevel";
      context.setLineDash(line.dash ? [7, 4] : []);
      context.beginPath();
      for (const row of rows) context.lineTo(toX(row[0]), toY(row[1 + column]));
      context.stroke();
      context.beginPath();
      context.arc(toX(frame.iteration), toY(frame.measures[column]), this.theme.em / 3, 0, 2 * Math.PI);
      context.fill();
    }
    const best = this.player.verdict.bestTest;
    if (best !== null && best <= frame.iteration) this.drawBest(toX(best));
    context.restore();
  }
}
