// A view with a fixed set of panels on the stage's player, and the chart that such views draw on.

import { Axis, tickText } from "./axes.js";
import { element, setChanged, watchScreen } from "./drawing.js";
import { listenForKeys } from "./keys.js";
import { themeOf } from "./mounting.js";
import { CanvasPanel } from "./panel.js";
import { Player } from "./player.js";
import { Transport } from "./transport.js";

export class SimpleView {
  player = new Player(() => this.paint());
  hands = /** @type {any} */ ({}); // none of the stage's own, but `mounting` gives it `act`
  transport = new Transport(this.player, this.hands);
  story = Object.assign(element("p", "simple-story"), { role: "status" });
  /** @type {Partial<Look>} */
  look = {};
  /** @type {CanvasPanel[]} */
  #panels = [];
  /** @type {Scene} */
  #fitted = null;
  #ink = "";
  #resized = new ResizeObserver(() => this.refit());

  /** @param {string} name */
  constructor(name) {
    this.root = element("div", `stage ${name}`, this.transport.box);
    this.root.dataset.testid = name;
    this.player.isHeld = () => !this.root.isConnected;
    listenForKeys(/** @type {any} */ (this));
  }

  /** Takes a panel on, and gives it a heading. @param {CanvasPanel} panel */
  section(panel, kind = "") {
    this.#panels.push(panel);
    this.#resized.observe(panel.box);
    watchScreen(panel.box, (isOffScreen) => {
      panel.isOffScreen = isOffScreen;
      if (!isOffScreen && this.player.playing) this.paint();
    });
    const [title, caption] = [element("strong", "", panel.title), element("span")];
    const heading = element("div", "simple-heading", title, caption);
    return { title, caption, node: element("div", `simple-section ${kind}`, heading, panel.box) };
  }

  // While the run plays, panels that are off screen are left out.
  /** @param {CanvasPanel[]} panels @param {Frame} frame */
  paintPanels(panels, frame) {
    for (const panel of panels) if (!(panel.isOffScreen && this.player.playing)) panel.paint(frame);
  }

  /** What it needs of each frame. @returns {Sight} */
  get sight() {
    return { parts: [], pixels: 0 };
  }

  /** @param {Frame} _frame */
  draw(_frame) {}

  /** @param {Reply} reply */
  receive(reply) {
    this.look = reply.look;
    this.root.dataset.size = reply.look.size;
    if (!this.player.scene) this.player.see(this.sight);
    this.player.receive(reply);
    if (this.#ink !== getComputedStyle(this.root).color) this.refit();
  }

  refit() {
    const { scene, shown } = this.player;
    if (!shown || !this.root.isConnected) return;
    const theme = themeOf(this.root, scene);
    [this.#fitted, this.#ink] = [scene, theme.ink];
    for (const panel of this.#panels) panel.fit(scene, theme);
    this.player.see(this.sight);
    this.paint();
  }

  paint() {
    const { scene, shown } = this.player;
    if (!shown || !this.root.isConnected) return;
    if (scene !== this.#fitted) return this.refit();
    this.draw(shown);
    if (!this.player.skipsWords) this.transport.paint(shown);
    this.root.classList.toggle("has-frame", true);
    setChanged(this.root.dataset, { run: scene.id, iteration: String(shown.iteration) });
  }
}

export class ChartPanel extends CanvasPanel {
  /** @param {number[]} across @param {number[]} up */
  setAxes(across, up, { isLog = false, isSquare = false } = {}) {
    const { em } = this.theme;
    const [left, top] = [(isLog ? 3.8 : 2.6) * em, 0.6 * em];
    const room = [this.width - left - em, this.height - top - 2.7 * em];
    const [width, height] = isSquare ? room.map(() => Math.min(...room)) : room;
    this.plot = { x: left, y: top, width, height };
    this.across = new Axis(across, left, left + width);
    this.up = new Axis(up, top + height, top, isLog);
  }

  /** @param {string} acrossName */
  drawAxes(acrossName, upName = "") {
    this.drawLayer("axes", (layer) => this.#drawTicksAndNames(layer, acrossName, upName));
  }

  /** @param {Context} context @param {string} acrossName @param {string} upName */
  #drawTicksAndNames(context, acrossName, upName) {
    const { across, up, plot } = this;
    const { em, rule } = this.theme;
    Object.assign(context, { strokeStyle: rule, lineWidth: 1 }).strokeRect(plot.x, plot.y, plot.width, plot.height);
    for (const tick of across.ticks(3.5 * em)) this.label(context, tickText(tick), across.pixel(tick), up.from + em);
    for (const tick of up.ticks(1.8 * em)) this.label(context, tickText(tick), plot.x - 5, up.pixel(tick), "right");
    this.label(context, acrossName, plot.x + plot.width / 2, up.from + 2.1 * em);
    this.label(context, upName, 0, plot.y + plot.height / 2, "left");
  }

  /** @param {number[]} point @returns {[number, number]} */
  pixelOf([x, y]) {
    return [this.across.pixel(x), this.up.pixel(y)];
  }

  /** @param {number[][]} points @param {string} colour @param {number} width */
  drawLine(points, colour, width) {
    const { context } = this;
    context.beginPath();
    for (const point of points) context.lineTo(...this.pixelOf(point));
    Object.assign(context, { strokeStyle: colour, lineWidth: width, lineJoin: "bevel" }).stroke();
  }

  /** @param {() => void} draw */
  insidePlot(draw) {
    const { context, plot } = this;
    context.save();
    context.beginPath();
    context.rect(plot.x, plot.y, plot.width, plot.height);
    context.clip();
    draw();
    context.restore();
  }
}
