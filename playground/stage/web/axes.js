// An axis: where a value falls along it, and which values get a tick.

const TICK_FORMATS = [false, true].map(
  (useGrouping) => new Intl.NumberFormat("en", { maximumSignificantDigits: 15, useGrouping }),
);

export class Axis {
  #low = 0;
  #high = 0;

  // `range` is in plain values, also on a logarithmic axis. `from` and `to` are its ends in pixels.
  // A logarithmic axis has a place for 0 only if `offset` is first added to each value.
  /** @param {number[]} range @param {number} from @param {number} to */
  constructor(range, from, to, isLog = false, offset = 0) {
    this.range = range;
    this.from = from;
    this.to = to;
    this.isLog = isLog;
    this.offset = offset;
    [this.#low, this.#high] = range.map((end) => this.#warp(end));
  }

  /** @param {number} value */
  #warp(value) {
    return this.isLog ? Math.log10(Math.max(value + this.offset, 1e-300)) : value;
  }

  // From 0 to 1 inside the range.
  /** @param {number} value */
  share(value) {
    return (this.#warp(value) - this.#low) / (this.#high - this.#low);
  }

  // A canvas ignores a point that is absurdly far off, so those are brought nearer.
  /** @param {number} value */
  pixel(value) {
    return this.from + (this.to - this.from) * Math.max(-100, Math.min(this.share(value), 100));
  }

  /** @param {number} pixel */
  value(pixel) {
    const [low, high] = [this.#low, this.#high];
    const warped = low + ((high - low) * (pixel - this.from)) / (this.to - this.from);
    return this.isLog ? 10 ** warped - this.offset : warped;
  }

  // The last of the rows whose first number falls nearest to that pixel.
  /** @template {Row} T @param {T[]} rows @param {number} pixel */
  nearest(rows, pixel) {
    /** @param {T} row */
    const distance = (row) => Math.abs(this.pixel(row[0]) - pixel);
    return rows.reduce((nearest, row) => (distance(row) <= distance(nearest) ? row : nearest));
  }

  // Round values, at least `gap` pixels apart.
  /** @param {number} gap */
  ticks(gap) {
    const most = Math.max(2, Math.abs(this.to - this.from) / gap);
    const [low, high] = [this.#low, this.#high];
    if (!this.isLog || high - low < 1) return roundValues(this.range[0], this.range[1], most);
    if (!this.offset) return roundValues(low, high, Math.min(most, high - low)).map((power) => Number(`1e${power}`));
    // An offset spaces the powers of ten unevenly, so each is kept only if it has room.
    const ticks = [this.range[0]];
    for (let power = 1; power <= this.range[1]; power *= 10) {
      for (const tick of [power, 3 * power]) {
        if (tick <= this.range[1] && this.pixel(tick) - this.pixel(ticks.at(-1)) >= gap) ticks.push(tick);
      }
    }
    return ticks;
  }
}

// A plot's ticks and the names of its axes, with grid lines or else a frame.
/**
 * @param {import("./panel.js").CanvasPanel} panel
 * @param {Context} context
 * @param {{ across: Axis, up: Axis, ticks: number[][], names: string[], hasLines: boolean }} axes
 */
export function drawGrid(panel, context, { across, up, ticks, names, hasLines }) {
  const { em, rule } = panel.theme;
  const [x, y, width, height] = [across.from, up.to, across.to - across.from, up.from - up.to];
  /** @param {[number, number, number, number]} box */
  const line = (...box) => Object.assign(context, { fillStyle: hasLines ? `${rule}40` : rule }).fillRect(...box);
  if (!hasLines) Object.assign(context, { strokeStyle: rule, lineWidth: 1 }).strokeRect(x, y, width, height);
  for (const tick of ticks[0]) {
    line(across.pixel(tick) - 0.5, hasLines ? y : y + height, 1, hasLines ? height : 3);
    panel.label(context, tickText(tick), across.pixel(tick), y + height + 0.9 * em);
  }
  for (const tick of ticks[1]) {
    line(hasLines ? x : x - 3, up.pixel(tick) - 0.5, hasLines ? width : 3, 1);
    panel.label(context, tickText(tick), x - 5, up.pixel(tick), "right");
  }
  panel.label(context, names[0], x + width / 2, y + height + (ticks[0].length ? 2 : 0.9) * em, "center", panel.width);
  if (!names[1]) return;
  const widest = Math.max(0, ...ticks[1].map((tick) => context.measureText(tickText(tick)).width));
  context.save();
  context.translate(Math.max(0.6 * em, x - widest - 1.1 * em), y + height / 2);
  if (names[1].length > 1) context.rotate(-Math.PI / 2);
  panel.label(context, names[1], 0, 0, "center", panel.height);
  context.restore();
}

/** @param {number} low @param {number} high @param {number} most */
function roundValues(low, high, most) {
  const decade = 10 ** Math.floor(Math.log10((high - low) / most));
  const step = decade * [1, 2, 5, 10, 20].find((times) => (high - low) / decade <= most * times);
  const first = Math.ceil(low / step - 1e-9);
  const count = Math.floor(high / step + 1e-9) - first + 1;
  return Array.from({ length: count }, (_, index) => Number(((first + index) * step).toPrecision(15)));
}

/** @param {number} tick */
export function tickText(tick) {
  const size = Math.abs(tick);
  const short = tick.toExponential().replace("e+", "e");
  const long = TICK_FORMATS[Number(size >= 1e4)].format(tick + 0);
  return (size && (size < 1e-4 || (size >= 1e6 && short.length < 8)) ? short : long).replaceAll("-", "−");
}
