// For data made of pictures: a pad to draw on, and what the network on screen makes of it.

import { Bitmap, element, inkPicture, number, setChanged, setText } from "./drawing.js";
import { CanvasPanel } from "./panel.js";

/** @import { Player } from "./player.js" */

const MOST_BARS = 10;
const LEAST_MOVE = 0.015; // of the pad's side

export class Pad extends CanvasPanel {
  /** @type {FramePart[]} */
  needs = ["draw"];
  title = "Draw";
  followsPlayer = true;
  #isDrawing = false;
  #nextExample = 0;

  /** @param {Player} player */
  constructor(player) {
    super("A pad to draw on");
    this.player = player;
    this.canvas.dataset.testid = "pad";
    this.bitmap = new Bitmap(1, 1);
    /** @param {string} name @param {() => void} onclick */
    const button = (name, onclick) => Object.assign(element("button", "", name), { type: "button", onclick });
    this.bars = Object.assign(element("div", "stage-bars"), { role: "group", ariaLabel: "The network's answer" });
    this.box.append(this.bars);
    this.controls = [
      element(
        "div",
        "stage-buttons",
        button("Clear", () => player.draw({ strokes: [] })),
        button("Try a ready-made one", () => player.draw({ strokes: [], example: this.#nextExample++ })),
      ),
    ];
    this.listen();
  }

  listen() {
    const { canvas, player } = this;
    /** @param {PointerEvent} event @param {boolean} isNewStroke */
    const add = ({ offsetX, offsetY }, isNewStroke) => {
      const { side, mostPoints } = this.scene.pad;
      const point = [offsetX, offsetY].map((at) => Math.round(side * Math.max(0, Math.min(at / this.side, 1))));
      const { strokes } = player.sketch.drawn;
      const [x, y] = isNewStroke ? [Infinity, 0] : (strokes.at(-1)?.at(-1) ?? point);
      if (Math.hypot(point[0] - x, point[1] - y) < LEAST_MOVE * side || strokes.flat().length >= mostPoints) return;
      player.draw({ strokes: isNewStroke ? [...strokes, [point]] : strokes.with(-1, [...strokes.at(-1), point]) });
    };
    canvas.addEventListener("pointerdown", (event) => {
      const isOnPad = Math.max(event.offsetX, event.offsetY) < this.side;
      if (event.button || !event.isPrimary || !isOnPad || !player.send || !player.sketch.drawn) return;
      this.#isDrawing = true;
      canvas.setPointerCapture(event.pointerId);
      add(event, true);
    });
    canvas.addEventListener("pointermove", (event) => this.#isDrawing && event.isPrimary && add(event, false));
    canvas.addEventListener("lostpointercapture", () => (this.#isDrawing = false));
  }

  arrange() {
    const { em } = this.theme;
    const { outputs } = this.scene.network;
    this.side = Math.floor(Math.min(this.height, this.width - Math.max(8.5 * em, 0.32 * this.width)));
    this.seenSide = Math.min(0.24 * this.side, 6 * em);
    const fitting = Math.max(1, Math.floor((this.height - this.seenSide) / (1.25 * em)));
    this.rows = outputs
      .slice(0, Math.min(MOST_BARS, fitting))
      .map(() => element("div", "", element("span"), element("span")));
    this.bars.replaceChildren(...this.rows);
    const [left, top] = [this.side + 0.8 * em, this.seenSide + 0.5 * em];
    this.bars.style.inset = `${top}px 0 ${this.height - Math.max(this.side, Math.min(this.height, top + 12 * em))}px ${left}px`;
  }

  /** @param {Frame} frame */
  draw(frame) {
    const { context, side, theme, scene } = this;
    const { drawn, reading, isHeard } = this.player.sketch;
    const strokes = drawn?.strokes ?? [];
    const isExample = Number.isInteger(drawn?.example);
    const picture = (strokes.length || isExample) && reading?.picture;
    context.imageSmoothingEnabled = false;
    if (picture) {
      this.bitmap = inkPicture(this.bitmap, picture, scene, theme);
      const left = side + 0.8 * theme.em;
      const room = this.width - left - this.seenSide - 6;
      if (isExample && isHeard) context.drawImage(this.bitmap.canvas, 0, 0, side, side);
      context.drawImage(this.bitmap.canvas, left, 0, this.seenSide, this.seenSide);
      Object.assign(context, { strokeStyle: theme.rule, lineWidth: 1 }).strokeRect(
        left,
        0.5,
        this.seenSide,
        this.seenSide,
      );
      ["what it", "sees"].forEach((words, line) => {
        this.label(
          context,
          words,
          left + this.seenSide + 6,
          this.seenSide / 2 + (line - 0.5) * 1.1 * theme.em,
          "left",
          room,
        );
      });
    } else if (!strokes.length) {
      this.label(context, `Draw a ${scene.target} here`, side / 2, side / 2, "center", side);
    }
    Object.assign(context, { strokeStyle: theme.rule, lineWidth: 1 }).strokeRect(0.5, 0.5, side - 1, side - 1);
    Object.assign(context, { strokeStyle: theme.ink, lineWidth: side / 16, lineCap: "round", lineJoin: "round" });
    const scale = side / scene.pad.side;
    for (const stroke of strokes) {
      context.beginPath();
      for (const [x, y] of stroke) context.lineTo(x * scale, y * scale);
      context.lineTo(stroke.at(-1)[0] * scale + 0.1, stroke.at(-1)[1] * scale); // so that a dot shows
      context.stroke();
    }
    const outputs = picture ? reading.outputs[frame.iteration] : null;
    setChanged(this.bars, { ariaBusy: String((strokes.length > 0 || isExample) && !(outputs && isHeard)) });
    if (outputs !== undefined) this.showOutputs(outputs);
  }

  /** @param {number[] | null} outputs */
  showOutputs(outputs) {
    const { classes, network, probabilities, colours } = this.scene;
    const each = classes.length ? classes.map(({ name }) => name) : ["its answer"];
    const names = each.length === network.outputs.length ? each : network.outputs;
    const ranked = [...names.keys()].sort((a, b) => (outputs ? outputs[b] - outputs[a] : 0));
    const shown = ranked.slice(0, this.rows.length).sort((a, b) => a - b);
    this.bars.dataset.answer = outputs ? names[ranked[0]] : "";
    this.rows.forEach((row, place) => {
      const value = outputs ? (outputs[shown[place]] ?? Number.NaN) : 0;
      const text = probabilities && !Number.isNaN(value) ? `${(100 * value).toFixed(1)}%` : number(value);
      setText(/** @type {HTMLElement} */ (row.firstChild), names[shown[place]]);
      setText(/** @type {HTMLElement} */ (row.lastChild), outputs ? text : "");
      const share = classes.length ? `${100 * Math.max(0, Math.min(value || 0, 1))}%` : "0%";
      row.style.background = `linear-gradient(to right, ${colours.positive}90 ${share}, transparent ${share})`;
    });
  }

  caption() {
    const { reading, isHeard } = this.player.sketch;
    return isHeard && reading?.truth !== undefined ? `this one's true answer is ${reading.truth}` : "";
  }
}
