// The buttons and the timeline.

import { element, setChanged, setText, whole } from "./drawing.js";

/** @import { Hands } from "./hands.js" */
/** @import { Player } from "./player.js" */

const SPEEDS = [0.1, 0.25, 0.5, 1, 2, 4];

/** @param {string} name @param {string} hint @param {() => void} onclick */
function button(name, hint, onclick) {
  return Object.assign(element("button", "", name), { type: "button", title: hint, onclick });
}

export class Transport {
  /** @param {Player} player @param {Hands} hands */
  constructor(player, hands) {
    this.player = player;
    this.play = button("Play", "Start or stop the run (Space)", () => player.toggle());
    this.play.className = "stage-play";
    this.step = button("Step", "Make one update of the weights", () => player.step(1));
    this.reset = button("Reset", "Go back to the run's first frame", () => player.seek(0));
    const restart = button("New random start", "Begin again from other random weights", () =>
      hands.change({ restart: true }),
    );
    restart.className = "stage-restart";
    this.skip = button("Skip to end", "Train to the last iteration", () => player.seek(Infinity));
    const speed = element(
      "select",
      "",
      ...SPEEDS.map((times) => new Option(`${times}×`, String(times), false, times === 1)),
    );
    speed.onchange = () => (player.speed = Number(speed.value));
    speed.ariaLabel = speed.title = "Speed";
    this.timeline = Object.assign(element("input"), { type: "range", min: 0, ariaLabel: "Timeline" });
    this.timeline.oninput = () => player.seek(player.stops[this.timeline.valueAsNumber]);
    this.count = element("strong");
    this.total = element("span");
    this.epoch = Object.assign(element("span", "stage-epoch"), {
      title: "An epoch is one pass through the training rows",
    });
    this.box = element(
      "div",
      "stage-transport",
      this.play,
      this.step,
      this.reset,
      restart,
      this.skip,
      speed,
      this.timeline,
      element("span", "stage-count", "iteration ", this.count, this.total),
      this.epoch,
    );
  }

  /** @param {Frame} frame */
  paint({ iteration }) {
    const { playing, chasing, stops, position, scene } = this.player;
    const name = playing || chasing ? "Pause" : "Play";
    setText(this.play, name);
    setChanged(this.play.dataset, { name });
    // A run that was saved at its end has only that frame, until it is given more iterations.
    const isSingle = stops.length === 1;
    for (const control of [this.play, this.step, this.reset, this.skip, this.timeline])
      setChanged(control, { disabled: isSingle });
    setChanged(this.timeline, {
      max: String(isSingle ? 1 : stops.length - 1),
      valueAsNumber: isSingle ? 1 : position,
      ariaValueText: `iteration ${whole(iteration)}`,
    });
    setText(this.count, whole(iteration));
    setChanged(this.count.style, { minWidth: `${whole(scene.plannedEnd).length}ch` });
    setText(this.total, ` of ${whole(scene.plannedEnd)}`);
    setChanged(this.epoch, { hidden: !scene.epochs.length });
    const span = scene.epochs.findLast(({ from }) => from <= iteration);
    if (!span) return;
    /** @param {number} at */
    const text = (at) => `epoch ${whole(Math.floor(span.done + (at - span.from) / span.batches))}`;
    setText(this.epoch, text(iteration));
    setChanged(this.epoch.style, { minWidth: `${text(scene.plannedEnd).length}ch` });
  }
}
