// A clock that moves only when told to, and a server that answers by that clock.

import { setImmediate } from "node:timers/promises";
import { readUnpacked } from "./web.mjs";

export class Clock {
  now = 0;
  #timers = new Map();
  #lastId = 0;

  constructor() {
    const cancel = (id) => this.#timers.delete(id);
    Object.assign(globalThis, {
      document: { hidden: false },
      performance: { now: () => this.now },
      setTimeout: (act, wait) => this.after(wait, act),
      requestAnimationFrame: (act) => this.after(1000 / 60, act),
      clearTimeout: cancel,
      cancelAnimationFrame: cancel,
    });
  }

  after(wait, act) {
    this.#timers.set(++this.#lastId, { at: this.now + wait, act });
    return this.#lastId;
  }

  async pass(milliseconds) {
    const end = this.now + milliseconds;
    while (this.#timers.size) {
      const [[id, { at, act }]] = [...this.#timers].sort(([, a], [, b]) => a.at - b.at);
      if (at > end) break;
      this.#timers.delete(id);
      this.now = at;
      act(at);
      await setImmediate(); // so that whatever awaited this goes on before the clock does
    }
    this.now = end;
  }
}

const FIELDS = { iteration: ["f8", 0, 1], measures: ["f8", 8, 1] };

// A frame's one measure is minus its iteration.
export function packed(header, from, rows, iterations, isSharp = false) {
  const layout = iterations.length ? { bytes: 16, fields: FIELDS, parts: header.parts, isSharp } : null;
  const json = JSON.stringify({ ...header, layout, history: { from, rows: rows.length } });
  const text = Buffer.from(json.padEnd(4 * Math.ceil(json.length / 4)));
  const [first = [], ...later] = iterations.map((i) => [...new Uint8Array(Float64Array.of(i, -i).buffer)]);
  const steps = first.map((byte, place) => byte - (first[place - 1] ?? 0));
  const changes = first.flatMap((byte, place) =>
    later.map((frame, i) => frame[place] - (later[i - 1]?.[place] ?? byte)),
  );
  const numbers = [
    Uint32Array.of(text.length),
    text,
    Float32Array.from(rows.flat()),
    Uint8Array.from([...steps, ...changes]),
  ];
  return new Uint8Array(
    Buffer.concat(numbers.map((part) => new Uint8Array(part.buffer, part.byteOffset, part.byteLength))),
  ).buffer;
}

const OFFLINE_MS = 3000;
const bytesOf = ({ want, coarseness }) => 1500 + (want.length * 1600) / 1.7 ** coarseness;

export class Server {
  id = "a run";
  cue = { id: "first", iteration: 0, play: null };
  stops = Array.from({ length: 601 }, (_, place) => 10 * place);
  requests = [];
  toLose = 0;
  hasPlayer = true;
  #busyUntil = 0;

  constructor(clock, player, { delay = 50, mostFrames = 150, bytesPerSecond = Infinity } = {}) {
    Object.assign(this, { player, mostFrames });
    player.send = async (request) => {
      if (this.toLose-- > 0) return new Promise((lose) => clock.after(OFFLINE_MS, () => lose(undefined)));
      this.requests.push(request);
      // Replies come in order, each after the one before has got through.
      this.#busyUntil = Math.max(this.#busyUntil, clock.now + delay) + (1000 * bytesOf(request)) / bytesPerSecond;
      await new Promise((arrive) => clock.after(this.#busyUntil - clock.now, arrive));
      return this.hasPlayer ? this.reply(request) : null;
    };
  }

  // With no request, it opens the run unasked, as it does when the page is drawn.
  reply(request = { want: [], coarseness: 0, parts: ["neurons", "parameters", "surface"] }) {
    const { id, cue, stops } = this;
    const isCurrent = request.scene === id && request.cue === cue.id;
    const scene = isCurrent ? undefined : { id, stops };
    const known = isCurrent ? request.known : 0;
    const iterations = isCurrent ? request.want.slice(0, this.mostFrames) : [cue.iteration];
    const rows = stops.filter((stop) => stop <= Math.max(...iterations)).map((stop) => [stop, 1]);
    const header = {
      cue,
      sceneId: id,
      scene,
      end: stops.at(-1),
      seconds: 0,
      parts: request.parts,
    };
    const reply = readUnpacked(packed(header, known, rows.slice(known), iterations, isCurrent && request.pixels > 0));
    reply.bytes = bytesOf(request);
    this.player.receive(reply);
    return reply;
  }
}
