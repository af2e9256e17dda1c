// Sliders, and the tables that follow them while they move. views/live.py is the other end.

/**
 * @typedef {{ name: string, label: string, help: string, stops: string[], value: string }} SliderData
 * @typedef {{ html: string }} TablesData
 */

/** @type {Map<string, Slider>} */
const sliders = new Map();
/** @type {Component<unknown>["ask"]} */
let send = null;
/** @type {Record<string, string>} */
let moved = {}; // the values that the server may not have yet
let [isHeld, isNew, isAsking] = [false, false, false];

// One request is on its way at a time, and each has only the latest values.
async function ask() {
  if (isAsking || !send) return;
  isAsking = true;
  while (isNew) {
    isNew = false;
    if ((await send({ ...moved, isHeld })) === undefined) isNew = true;
  }
  isAsking = false;
  if (!isHeld) moved = {};
}

function release() {
  if (!isHeld) return;
  [isHeld, isNew] = [false, true];
  ask();
}

class Slider {
  /** @type {SliderData} */
  data = null;
  /** @type {string[]} */
  stops = [];
  root = Object.assign(document.createElement("label"), { className: "live-slider" });
  label = document.createElement("span");
  reading = Object.assign(document.createElement("strong"), { ariaHidden: "true" });
  input = Object.assign(document.createElement("input"), { type: "range" });

  constructor() {
    const { input } = this;
    let isKeyDown = false; // a key that is held fires a change at every step
    this.root.append(this.label, this.reading, input);
    input.oninput = () => {
      moved = { ...moved, [this.data.name]: this.read() };
      isHeld = isNew = true;
      ask();
    };
    input.onkeydown = () => {
      isKeyDown = true;
    };
    input.onchange = () => isKeyDown || release();
    for (const type of ["keyup", "pointerup", "touchend", "touchcancel", "blur"]) {
      input.addEventListener(type, () => {
        isKeyDown = false;
        release();
      });
    }
  }

  read() {
    const value = this.stops[this.input.valueAsNumber];
    this.reading.textContent = this.input.ariaValueText = value.replace("-", "−");
    return value;
  }

  follow() {
    const { name, label, help, stops, value } = this.data;
    if (name in moved) return;
    [this.stops, this.label.textContent, this.root.title] = [stops, label, help];
    this.input.max = String(stops.length - 1);
    this.input.valueAsNumber = stops.indexOf(value);
    this.read();
  }
}

/** @param {Component<SliderData | TablesData>} component */
export function mount({ data, parentElement, ask: askTables }) {
  if ("stops" in data) {
    if (!sliders.has(data.name)) sliders.set(data.name, new Slider());
    const slider = sliders.get(data.name);
    slider.data = data;
    slider.follow();
    if (slider.root.parentNode !== parentElement) parentElement.append(slider.root);
    return;
  }
  parentElement.innerHTML = data.html;
  send = askTables;
  ask();
}
