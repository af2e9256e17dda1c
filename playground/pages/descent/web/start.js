// Moves the race's start: by a drag, a click on the map, or the arrow keys.

import { element, fixed, inside, setChanged } from "../../../stage/web/drawing.js";

const NOTCHES = 20; // in one unit, so that a hand can find 0 exactly
/** @type {Record<string, number[]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

export class StartHandle {
  button = Object.assign(element("button", "descent-start"), { type: "button" });
  #isHeld = false;
  /** @type {number[]} */
  #asked = null; // one race is asked for at a time, so that a slow link never falls behind the hand

  /** @param {import("./descent.js").DescentView} view */
  constructor(view) {
    const { button } = this;
    const { map } = view;
    this.view = view;
    map.box.append(button);
    button.dataset.takesArrows = "";
    button.onpointerdown = ({ pointerId }) => button.setPointerCapture(pointerId);
    button.onpointermove = (event) => button.hasPointerCapture(event.pointerId) && this.move(this.pointOf(event));
    button.onkeydown = (event) => {
      if (!(event.key in ARROWS)) return;
      event.preventDefault();
      this.move(map.start.map((value, axis) => value + ARROWS[event.key][axis] / 10));
    };
    for (const type of ["lostpointercapture", "keyup", "blur"]) button.addEventListener(type, () => this.release());
    map.canvas.onclick = (event) => {
      if (view.look.canChange && inside(map.plot, event.offsetX, event.offsetY)) this.move(this.pointOf(event), false);
    };
  }

  /** @param {MouseEvent} event */
  pointOf({ clientX, clientY }) {
    const { canvas, across, up } = this.view.map;
    const { left, top } = canvas.getBoundingClientRect();
    return [across.value(clientX - left), up.value(clientY - top)];
  }

  /** @param {number[]} point */
  move(point, isHeld = true) {
    const { map, player } = this.view;
    const { reach } = map.race.map;
    map.held = point.map((value) => Math.round(NOTCHES * Math.max(-reach, Math.min(value, reach))) / NOTCHES);
    this.#isHeld = isHeld;
    if (!isHeld) this.#send();
    player.playing ? player.pause() : this.view.paint();
  }

  release() {
    if (this.#isHeld) this.move(this.view.map.held, false);
  }

  #send() {
    const { map, player, hands } = this.view;
    this.#asked = map.held;
    hands.act({ start: map.held, iteration: player.shown.iteration, isHeld: this.#isHeld });
  }

  // Call before the map is painted.
  follow() {
    const { map } = this.view;
    const { start, names } = map.race;
    if (`${this.#asked}` === `${start}`) this.#asked = null;
    if (map.held && !this.#asked) {
      if (`${map.held}` !== `${start}`) this.#send();
      else if (!this.#isHeld) map.held = null;
    }
    if (!map.isVisible) return;
    const [x, y] = map.pixelOf(map.start);
    this.button.style.translate = `${x}px ${y}px`;
    const place = names.map((name, axis) => `${name} ${fixed(map.start[axis])}`).join(", ");
    setChanged(this.button, { ariaLabel: `The start, at ${place}. Drag it, or use the arrow keys.` });
  }
}
