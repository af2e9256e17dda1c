// What the panels have in common.

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {(Node | string)[]} children
 */
export function element(tag, className = "", ...children) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children); // strings are added as text, never as markup
  return made;
}

// The text node is kept, because replacing it makes the browser check every `:has()` rule on the page.
/** @param {HTMLElement} node @param {string} text */
export function setText(node, text) {
  if (node.textContent === text) return;
  const { firstChild, lastChild } = node;
  if (text && firstChild instanceof Text && firstChild === lastChild) firstChild.data = text;
  else node.textContent = text;
}

// Sets only the properties that differ, because even writing the same value can cost a style recalculation.
/** @template {object} T @param {T} target @param {Partial<T>} values */
export function setChanged(target, values) {
  for (const name in values) if (target[name] !== values[name]) target[name] = values[name];
}

// Calls back whenever the node scrolls off the screen or back onto it.
/** @param {HTMLElement} node @param {(isOffScreen: boolean) => void} onChange */
export function watchScreen(node, onChange) {
  new IntersectionObserver((entries) => onChange(!entries.at(-1).isIntersecting)).observe(node);
}

const ENGLISH = new Intl.NumberFormat("en");

/** @param {number} value */
export const whole = (value) => ENGLISH.format(value);

/** @param {number} value */
export function number(value, digits = 3) {
  if (Number.isNaN(value)) return "NaN";
  if (!Number.isFinite(value)) return value > 0 ? "too large" : "too far below 0";
  const size = Math.abs(value);
  let text = size >= 10 ** digits ? whole(Math.round(value)) : value.toPrecision(digits);
  if (size >= 1e6 || size < 1e-3) text = size ? value.toExponential(digits - 1) : "0";
  return text.replaceAll("-", "−").replace("e+", "e");
}

// A colour and an opacity from 0 to 1, as one pixel of a Uint32Array.
/** @param {string} hex @param {number} opacity */
export function pixel(hex, opacity) {
  const rgb = parseInt(hex.slice(1, 7), 16);
  const [red, green, blue] = [rgb >> 16, (rgb >> 8) & 255, rgb & 255];
  return (red | (green << 8) | (blue << 16) | (Math.round(255 * Math.min(opacity, 1)) << 24)) >>> 0;
}

const NOT_A_NUMBER = pixel("#808080", 0.6);

// A pixel for each byte. Colours fade to clear, so they suit a light or a dark page.
/** @param {Scene} scene @param {(byte: number) => number} strengthOf @param {string[]} sides below and above 0 */
export function palette(scene, strengthOf, sides = [scene.colours.negative, scene.colours.positive]) {
  const [below, above] = sides;
  return Uint32Array.from({ length: 256 }, (_, byte) => {
    if (byte === scene.codes.notANumber) return NOT_A_NUMBER;
    const strength = strengthOf(byte);
    return pixel(strength > 0 ? above : below, Math.abs(strength));
  });
}

// A small picture that is filled in pixel by pixel, then stretched onto a panel.
export class Bitmap {
  /** @param {number} width @param {number} height */
  constructor(width, height) {
    this.canvas = Object.assign(document.createElement("canvas"), { width, height });
    this.image = new ImageData(width, height);
    this.pixels = new Uint32Array(this.image.data.buffer);
  }

  // Itself if it has that size, or else a new one.
  /** @param {number} width @param {number} height */
  sized(width, height) {
    return width === this.canvas.width && height === this.canvas.height ? this : new Bitmap(width, height);
  }

  finish() {
    this.canvas.getContext("2d").putImageData(this.image, 0, 0);
    return this.canvas;
  }
}

// `bitmap`, or one of the right size, holding a picture in the page's own ink.
/** @param {Bitmap} bitmap @param {ArrayLike<number>} levels @param {Scene} scene @param {Theme} theme */
export function inkPicture(bitmap, levels, scene, theme) {
  const side = scene.surface.pictureWidth;
  const sized = bitmap.sized(side, levels.length / side);
  for (let i = 0; i < levels.length; i++) sized.pixels[i] = pixel("#000000", levels[i] / scene.pad.fullInk);
  const context = sized.finish().getContext("2d");
  Object.assign(context, { globalCompositeOperation: "source-in", fillStyle: theme.ink });
  context.fillRect(0, 0, side, levels.length / side);
  return sized;
}

// Squares, as large as fit, each with some room `below` it.
/** @param {number} width @param {number} height @param {number} count @returns {Box[]} */
export function tilesIn(width, height, count, below = 0) {
  /** @param {number} across */
  const pitchOf = (across) => Math.min(width / across, height / Math.ceil(count / across) - below);
  const counts = Array.from({ length: count }, (_, place) => place + 1);
  const across = counts.reduce((best, each) => (pitchOf(each) > pitchOf(best) ? each : best));
  const pitch = pitchOf(across);
  return counts.map((_, place) => ({
    x: 1 + pitch * (place % across),
    y: 1 + (pitch + below) * Math.floor(place / across),
    width: 0.92 * pitch,
    height: 0.92 * pitch,
  }));
}

/** @param {{ name: string, colour: string, dashed?: boolean }} line */
export function legendEntry({ name, colour, dashed }) {
  const sample = element("i");
  sample.style.borderTop = `0.2em ${dashed ? "dashed" : "solid"} ${colour}`;
  return element("span", "", sample, name);
}

/** @param {Box} box @param {number} x @param {number} y */
export const inside = (box, x, y) => x >= box.x && x < box.x + box.width && y >= box.y && y < box.y + box.height;

// To two decimal places while it is small, so that a column of them lines up.
/** @param {number} value */
export function fixed(value) {
  if (!(Math.abs(value) < 10)) return number(value, 2);
  return value.toFixed(2).replace("-0.00", "0.00").replace("-", "−");
}

// A large network's moving frames have each weight only roughly.
/** @param {Scene} scene @param {Frame} frame @param {number} place among the parameters */
export function weightText(scene, { parameters, rounding }, place, digits = 3) {
  const error = rounding[scene.network.layers.findLastIndex(({ start }) => start <= place)];
  return error ? `${number(parameters[place], 2)} ± ${number(error, 2)}` : number(parameters[place], digits);
}

// Row `layer.inputs` holds the biases.
/** @param {Float32Array} parameters @param {Layer} layer @param {number} row @param {number} unit */
export const weightAt = (parameters, layer, row, unit) => parameters[layer.start + row * layer.units + unit];

/** @param {Scene["network"]} network @param {number} column @param {number} unit */
export function unitName(network, column, unit) {
  const { columns, inputs, outputs } = network;
  const names = { 0: inputs, [columns.length - 1]: outputs }[column];
  return `${columns[column].unit} ${names?.[unit] ?? unit + 1}`;
}

/** @param {Scene} scene @param {Frame} frame @param {Measure} name */
export const measureOf = (scene, frame, name) => frame.measures[scene.measures[name]];

/** @param {Scene["network"]} network @param {Layer} layer @param {number} row @param {number} unit */
export function parameterAt(network, layer, row, unit) {
  const to = unitName(network, layer.index + 1, unit);
  const isBias = row === layer.inputs;
  const [about, kind] = isBias ? [to, "bias"] : [`${unitName(network, layer.index, row)} → ${to}`, "weight"];
  return { about, kind, name: `${about}: ${kind}`, place: layer.start + row * layer.units + unit };
}
