// The stage: its panels, painted together from the player's one frame.

import { addCursor } from "./cursor.js";
import { element, measureOf, setChanged, setText, watchScreen } from "./drawing.js";
import { Gradients } from "./gradients.js";
import { Hands } from "./hands.js";
import { Heatmaps } from "./heatmaps.js";
import { Hidden } from "./hidden.js";
import { listenForKeys } from "./keys.js";
import { Layout } from "./layout.js";
import { Loss } from "./loss.js";
import { Mistakes } from "./mistakes.js";
import { mounting, themeOf } from "./mounting.js";
import { Network } from "./network.js";
import { Pad } from "./pad.js";
import { Player } from "./player.js";
import { Prediction } from "./prediction.js";
import { Status } from "./status.js";
import { Table } from "./table.js";
import { Transport } from "./transport.js";

/** @import { CanvasPanel, Panel } from "./panel.js" */

const HOLD_MS = 250; // long enough for a control to have had its effect

/**
 * A panel's section has the CSS class `stage-<name>`.
 * @type {Record<string, new (player: Player, hands: Hands) => Panel>}
 */
const PANELS = {
  surface: Prediction,
  truth: Table,
  network: Network,
  loss: Loss,
  weights: Heatmaps,
  hidden: Hidden,
  gradients: Gradients,
  draw: Pad,
  mistakes: Mistakes,
};

export class View {
  player = new Player(() => this.paint());
  hands = new Hands(
    this.player,
    () => this.repaint(),
    () => this.refit(),
  );
  /** @type {Partial<Look>} */
  look = {};
  /** @type {{ scene?: Scene, setting?: string }} */
  #fitted = {};
  /** @type {Frame} */
  #painted = null;
  #probing = "";
  #wasPlaying = false;
  /** @type {{ panel: CanvasPanel, x: number, y: number }} */
  #pointer = null;

  constructor() {
    this.transport = new Transport(this.player, this.hands);
    const panels = Object.entries(PANELS).map(([name, Kind]) => ({ name, panel: new Kind(this.player, this.hands) }));
    this.layout = new Layout(panels);
    this.canvases = panels.flatMap(({ panel }) => panel.canvases);
    this.status = new Status(this.player, this.hands);
    this.tip = Object.assign(element("div", "stage-tip"), { hidden: true, role: "status" });
    this.root = element(
      "div",
      "stage",
      this.transport.box,
      this.layout.box,
      this.status.box,
      this.tip,
      this.hands.editor.box,
    );
    this.root.dataset.testid = "stage";
    this.listen();
    listenForKeys(this);
  }

  listen() {
    for (const { panel, node } of this.layout.sections) {
      watchScreen(node, (isOffScreen) => {
        panel.isOffScreen = isOffScreen;
        if (!isOffScreen && this.player.playing) this.repaint();
      });
    }
    const resized = new ResizeObserver(() => this.refit());
    for (const panel of this.canvases) {
      resized.observe(panel.box);
      /** @param {Spot | null} spot */
      const point = (spot) => {
        if (!spot || this.hands.isDragging) return this.hideTip();
        this.#pointer = { panel, ...spot };
        if (this.#painted) panel.pointAt(spot.x, spot.y);
        this.showTip();
      };
      panel.canvas.onpointermove = panel.canvas.onpointerdown = ({ offsetX: x, offsetY: y }) => point({ x, y });
      this.hands.attach(panel);
      /** @param {Spot} spot */
      const enter = ({ x, y }) => {
        const handle = this.hands.canChange && panel.handleAt(x, y);
        if (handle) this.hands.editor.open(handle, panel.canvas);
      };
      if (panel.hasSpots) addCursor(panel, { point, enter });
      // A finger leaves as it lifts, and only then can the numbers under it be read.
      panel.canvas.onpointerleave = ({ pointerType }) => pointerType !== "touch" && this.hideTip();
    }
    document.addEventListener("pointerdown", () => this.hideTip(), true);
    let heldUntil = 0;
    this.player.isHeld = () => !this.root.isConnected || performance.now() < heldUntil;
    // A control or another page may act on the frame on screen, so the server must hear which it is.
    /** @param {Event} event */
    const report = ({ target }) => {
      if (!this.root.isConnected || !(target instanceof Element) || this.root.contains(target)) return;
      heldUntil = Infinity;
      this.player.ask(true);
    };
    const release = () => (heldUntil = Math.min(heldUntil, performance.now() + HOLD_MS));
    for (const type of ["pointerdown", "keydown"]) document.addEventListener(type, report, true);
    for (const type of ["pointerup", "pointercancel", "keyup", "contextmenu"]) addEventListener(type, release, true);
    addEventListener("blur", release);
  }

  /** @param {Reply} reply */
  receive(reply) {
    this.look = reply.look;
    this.hands.canChange = reply.look.canChange;
    this.root.classList.toggle("can-change", reply.look.canChange);
    this.root.dataset.size = reply.look.size;
    this.player.receive(reply);
    this.refit();
  }

  // Lays the panels out again if the scene, the theme or the room for them has changed.
  /** @returns {void} */
  refit() {
    const { scene, shown } = this.player;
    if (!shown || !this.root.isConnected) return;
    const { surface } = scene;
    this.layout.show(this.look.panels, surface.isTable);
    this.root.classList.toggle("has-pixels", surface.pictureWidth > 0);
    for (const { panel, title } of scene === this.#fitted.scene ? [] : this.layout.sections) {
      panel.open(scene);
      Object.assign(title, { textContent: panel.title, title: panel.hint });
    }
    const [theme, { canvases }] = [themeOf(this.root, scene), this];
    const setting = JSON.stringify([
      theme,
      canvases.map(({ box, needs }) => [box.clientWidth, box.clientHeight, needs]),
    ]);
    if (scene === this.#fitted.scene && setting === this.#fitted.setting) return this.paint();
    this.#fitted = { scene, setting };
    this.#painted = null;
    for (const panel of canvases) panel.fit(scene, theme);
    const visible = canvases.filter(({ isVisible }) => isVisible);
    const pixels = Math.max(1, ...visible.map((panel) => panel.sharpWidth * devicePixelRatio));
    this.player.see({ parts: [...new Set(visible.flatMap(({ needs }) => needs))], pixels: Math.round(pixels) });
    this.paint();
  }

  paint() {
    const { shown: frame, scene } = this.player;
    if (!frame || !this.root.isConnected) return;
    if (scene !== this.#fitted.scene) return this.refit();
    const { playing, touching, probed } = this.player;
    const probing = touching.probe ? JSON.stringify([touching.probe, probed]) : "";
    const isNew = frame !== this.#painted || probing !== this.#probing || playing !== this.#wasPlaying;
    const skipsOffScreen = playing && this.#painted !== null;
    [this.#painted, this.#probing, this.#wasPlaying] = [frame, probing, playing];
    const due = this.layout.sections.filter(({ panel }) => isNew || panel.followsPlayer);
    // The canvases come first, because drawing text after a write to the page forces a style recalculation.
    for (const { panel } of due) if (!(skipsOffScreen && panel.isOffScreen)) panel.paint(frame);
    if (!this.player.skipsWords) {
      for (const { panel, caption } of this.layout.sections) setText(caption, panel.caption(frame));
      this.transport.paint(frame);
      this.status.paint(frame, this.look.canChange);
    }
    if (!isNew) return;
    this.root.classList.toggle("has-frame", true);
    setChanged(this.root.dataset, {
      run: scene.id,
      iteration: String(frame.iteration),
      loss: String(measureOf(scene, frame, "train_loss")),
      score: String(measureOf(scene, frame, scene.hasTest ? "test_score" : "train_score")),
      sharp: String(frame.layout.isSharp),
    });
    this.showTip();
  }

  // For a change that is not in the frame, such as what is pointed at.
  repaint() {
    this.#painted = null;
    this.paint();
  }

  hideTip() {
    [this.#pointer, this.tip.hidden] = [null, true];
    for (const panel of this.canvases) panel.leave();
  }

  showTip() {
    const { panel, x, y } = this.#pointer ?? {};
    const lines = this.#painted && panel?.canDraw(this.#painted) && panel.describe(x, y, this.#painted);
    setChanged(this.tip, { hidden: !lines });
    if (!lines) return;
    this.tip.ariaLive = this.player.playing ? "off" : "polite";
    this.tip.replaceChildren(...lines.map((line) => element("div", "", line)));
    const [stage, canvas] = [this.root, panel.canvas].map((node) => node.getBoundingClientRect());
    const left = Math.min(canvas.left - stage.left + x + 14, stage.width - this.tip.offsetWidth);
    this.tip.style.translate = `${Math.max(0, left)}px ${canvas.top - stage.top + y - this.tip.offsetHeight - 10}px`;
  }
}

export const mount = mounting(() => new View());
