// Decides which frame is on screen, and asks the server for those it will need.

import { Link } from "./link.js";
import { Sketch } from "./sketch.js";

const LEAST_SECONDS = 5; // a run plays at the screen's rate, unless that would be over sooner
const SCREEN_RATE = 60;
// Seconds of frames: ask below LOW, ask for up to FULL, and slow down below EASE rather than stall.
const [LOW, FULL, EASE, PAUSED] = [1, 2.2, 0.6, 0.5];
const MOST_SHARP_FRAMES = 20;
const STEPS_AHEAD = 10;
const REPORT_MS = 1000;
const QUIET_MS = 1500; // a room gets a new step together, so a lesson's player waits to fetch ahead
const REST_MS = 120; // on one frame, before it is asked for again, sharp
const LATE_SECONDS = 0.025; // between two of the screen's frames, on a processor that cannot keep up
const WORDS_MS = 150; // between two writes of the count and the captions, on such a processor

export class Player {
  /**
   * Set by whoever can reach the server. It has passed any reply to `receive` by the time it returns.
   * It gives undefined if the connection was lost, and null if the page no longer has this player.
   * @type {(request: PlayerRequest) => Promise<Partial<Reply> | null | undefined>}
   */
  send = null;
  /** @type {Scene} */
  scene = null;
  /** @type {number[]} */
  stops = []; // none until the first run has arrived
  /** @type {Frame} */
  shown = null;
  /** @type {Row[]} */
  history = [];
  playing = false;
  isHeld = () => false; // while true it stands still, and then plays on
  chasing = false; // the goal is further than the server has trained
  /** @type {{ cue: string, iteration: number }} */
  left = null; // where the player of the page before a reload was
  speed = 1;
  skipsWords = false; // true while a late frame is painted, whose count and captions can wait
  #owesWords = false;
  #wordsAt = 0;
  /** @type {Map<number, Frame>} */
  #frames = new Map();
  /** @type {Map<number, Frame>} */
  #sharp = new Map();
  #link = new Link();
  /** @type {Sight} */
  #sight = { parts: ["neurons", "parameters", "surface"], pixels: 0 };
  /** @type {Touching} */
  touching = {};
  /** @type {Reply["touched"]} */
  probed = null;
  sketch = new Sketch();
  /** @type {Reply["gradients"]} */
  gradients = null;
  /** @type {Frame} */
  #preview = null; // with the weight that is being held
  #isTouchNew = false;
  #movedAt = 0;
  #rest = 0;
  #quiet = 0; // a timer
  #goal = 0;
  #stepping = 0; // the direction of the last step, or 0 after any other move
  #credit = 0;
  #askedAt = 0;
  #awaited = 0; // replies that are on their way
  #reported = "";
  #animation = 0;

  /** @param {() => void} onChange */
  constructor(onChange) {
    this.onChange = onChange;
  }

  /** @param {Reply} reply */
  receive(reply) {
    const newCue = reply.cue.id !== this.cue;
    const isNewRun = reply.sceneId !== this.scene?.id;
    if (reply.scene && (newCue || reply.sceneId !== this.scene?.id)) this.#open(reply.scene);
    if (reply.sceneId !== this.scene?.id) return this.ask();

    /** @param {number[]} stops */
    const ended = (stops) => [...stops.filter((stop) => stop < reply.end), reply.end];
    this.stops = ended(this.scene.recorded ?? this.scene.stops);
    this.verdict = reply.verdict;
    this.lossRanges = reply.lossRanges;
    this.gradients = reply.gradients ?? (isNewRun ? null : this.gradients);
    if (reply.reading) this.sketch.receive(reply.reading, isNewRun);
    if (reply.history.from <= this.history.length) {
      const { from, rows } = reply.history;
      ended(this.scene.stops)
        .slice(from, from + rows)
        .forEach((stop, row) => {
          this.history[from + row] = [stop, ...reply.losses.subarray(2 * row, 2 * row + 2)];
        });
    }
    const arrived = reply.touched ? [] : reply.frames;
    if (reply.touched) this.probed = reply.touched;
    if (reply.touched && this.touching.weight) this.#preview = reply.frames[0];
    if (this.#sight.parts.every((part) => reply.layout?.parts.includes(part))) {
      if (this.#sharp.size > MOST_SHARP_FRAMES) this.#sharp.clear();
      for (const frame of arrived) (frame.layout.isSharp ? this.#sharp : this.#frames).set(frame.iteration, frame);
    }
    if (newCue) {
      this.cue = reply.cue.id;
      const isResumed = this.left?.cue === this.cue;
      [this.#goal, this.#stepping] = [isResumed ? this.left.iteration : reply.cue.iteration, 0];
      this.#setPlaying(!isResumed && (reply.cue.play ?? this.playing));
      [this.left, this.#preview, this.touching.weight, this.#isTouchNew] = [null, null, null, true];
    }
    if (newCue && reply.look?.size === "lesson") {
      clearTimeout(this.#quiet);
      const fetchAhead = () => {
        this.#quiet = 0;
        this.ask();
      };
      this.#quiet = setTimeout(fetchAhead, QUIET_MS * (1 + Math.random()));
    }
    if (reply.isBehind || reply.gradients?.isWhole === false) this.#reported = ""; // so that it asks again
    this.#goal = Math.min(this.#goal, this.end);
    this.chasing = !this.#frames.has(this.#goal);
    // While the goal is still to come, show anything that is nearer to it.
    /** @param {Frame} frame */
    const distance = (frame) => (frame ? Math.abs(frame.iteration - this.#goal) : Infinity);
    for (const frame of arrived) if (distance(frame) < distance(this.shown)) this.shown = frame;
    this.#update();
  }

  // What is visible, and how large. Frames that lack any of it are asked for again.
  /** @param {Sight} sight */
  see(sight) {
    const isMore = sight.parts.some((part) => !this.#sight.parts.includes(part));
    if (this.send && isMore) this.#frames.clear();
    if (this.send && (isMore || sight.pixels > 1.3 * this.#sight.pixels)) this.#sharp.clear();
    this.#sight = sight;
    this.#waitForRest();
  }

  /** @param {Touching} change */
  touch(change) {
    Object.assign(this.touching, change);
    this.#isTouchNew = true;
    if (!this.touching.weight) this.#preview = null;
    if (!this.touching.probe) this.probed = null;
    if (this.stops.length) this.#update();
  }

  /** @param {Omit<Drawn, "id">} drawn */
  draw(drawn) {
    this.sketch.change(drawn);
    this.#update();
  }

  get end() {
    return this.stops.at(-1);
  }

  // Where the goal is on the timeline.
  get position() {
    return this.stops.findLastIndex((stop) => stop <= this.#goal);
  }

  play() {
    if (!this.stops.length) return;
    if (this.#goal >= this.end) this.#goal = this.stops[0];
    this.#stepping = 0;
    [this.touching.weight, this.#preview] = [null, null];
    this.#credit = 1; // the first frame is due at once
    this.#setPlaying(true);
    this.#update();
  }

  pause() {
    this.seek(this.shown?.iteration ?? this.#goal);
  }

  toggle() {
    this.playing || this.chasing ? this.pause() : this.play();
  }

  /** @param {number} iterations */
  step(iterations) {
    this.seek(this.#goal + iterations, Math.sign(iterations));
  }

  /** @param {number} iteration */
  seek(iteration, stepping = 0) {
    if (!this.stops.length) return;
    this.#goal = Math.max(this.stops[0], Math.min(iteration, this.end));
    [this.#stepping, this.chasing] = [stepping, false];
    this.#setPlaying(false);
    this.#waitForRest();
    this.#update();
  }

  #waitForRest() {
    this.#movedAt = performance.now();
    clearTimeout(this.#rest);
    this.#rest = setTimeout(() => this.ask(), REST_MS + 1);
  }

  // Tells the server what is on screen, and asks for frames if the buffer is running low. While a reply
  // is on its way nothing is asked for, though an urgent report still goes.
  async ask(urgent = false) {
    if (!this.send || !this.scene || document.hidden || (this.#awaited && !urgent)) return;
    const needs = this.#awaited ? null : this.#needs();
    const { want = [], short = false, pixels = 0, touch } = needs ?? {};
    const shown = this.shown?.iteration ?? this.#goal;
    const isRead = needs && this.#sight.parts.includes("draw");
    const coming = isRead && this.playing ? this.#upcoming(FULL) : [];
    const { isShort, ...reading } = isRead ? this.sketch.needs([shown, ...coming]) : {};
    const report = `${this.cue} ${this.scene.id} ${shown} ${this.playing}`;
    const settled = urgent || !this.playing || performance.now() - this.#askedAt > REPORT_MS;
    const started = this.playing && this.#reported.endsWith("false");
    if (!short && !isShort && !(report !== this.#reported && (settled || started))) return;
    const askedAt = performance.now();
    [this.#reported, this.#askedAt] = [report, askedAt];
    this.#awaited++;
    const reply = await this.send({
      cue: this.cue,
      scene: this.scene.id,
      known: this.history.length,
      playing: this.playing,
      parts: this.#sight.parts,
      coarseness: this.#link.coarseness,
      pixels,
      touch,
      ...reading,
      want,
      shown,
    });
    this.#awaited--;
    if (!reply) this.#reported = "";
    if (reply?.frames && !reply.scene) {
      this.#link.learn(/** @type {Reply} */ (reply), (performance.now() - askedAt) / 1000, this.#pace.rate);
    }
    if (reply !== null) this.ask();
  }

  /** @param {Scene} scene */
  #open(scene) {
    if (scene.id !== this.scene?.id) [this.#frames, this.#sharp, this.history] = [new Map(), new Map(), []];
    this.#waitForRest();
    [this.scene, this.shown] = [scene, null];
  }

  #update() {
    const sharp = this.playing ? undefined : this.#sharp.get(this.#goal);
    const preview = !this.playing && this.#preview?.iteration === this.#goal ? this.#preview : undefined;
    this.shown = preview ?? sharp ?? this.#frames.get(this.#goal) ?? this.shown;
    this.onChange();
    this.ask();
  }

  /** @param {boolean} playing */
  #setPlaying(playing) {
    if (playing === this.playing) return;
    this.playing = playing;
    cancelAnimationFrame(this.#animation);
    let before = performance.now();
    /** @param {number} now */
    const tick = (now) => {
      this.#animation = requestAnimationFrame(tick);
      this.#advance(Math.max(0, Math.min(now - before, 100)) / 1000);
      before = now;
    };
    if (playing) this.#animation = requestAnimationFrame(tick);
  }

  // Above the screen's own rate, only every `stride`-th stop is shown.
  get #pace() {
    const stopsPerSecond =
      this.speed *
      Math.max(2, Math.min(((this.scene.recorded ?? this.scene.stops).length - 1) / LEAST_SECONDS, SCREEN_RATE));
    const stride = Math.max(1, Math.floor(stopsPerSecond / SCREEN_RATE));
    return { stride, rate: stopsPerSecond / stride };
  }

  /** @param {number} seconds */
  #upcoming(seconds) {
    const { stride, rate } = this.#pace;
    const last = this.stops.length - 1;
    const count = Math.ceil(seconds * rate);
    const stops = [];
    for (let i = this.position + 1; i <= last && stops.length < count; i++) {
      if (i % stride === 0 || i === last) stops.push(this.stops[i]);
    }
    return stops;
  }

  /** @param {number[]} iterations */
  #ready(iterations) {
    const gap = iterations.findIndex((iteration) => !this.#frames.has(iteration));
    return gap < 0 ? iterations.length : gap;
  }

  /** @returns {{ want: number[], short: boolean, pixels: number, touch?: Touching }} */
  #needs() {
    const { weight, probe } = this.touching;
    const isUnanswered = this.#isTouchNew || (probe && this.probed?.iteration !== this.#goal);
    if ((weight || probe) && isUnanswered && !this.playing && this.#frames.has(this.#goal)) {
      this.#isTouchNew = false;
      return { want: [], short: true, pixels: 0, touch: { weight, probe } };
    }
    const isAtRest = !this.playing && this.#frames.has(this.#goal) && performance.now() - this.#movedAt >= REST_MS;
    if (isAtRest && this.#sight.pixels && !this.#sharp.has(this.#goal)) {
      return { want: [this.#goal], short: true, pixels: this.#sight.pixels };
    }
    let ahead = this.#upcoming(this.playing ? FULL : this.#quiet ? 0 : PAUSED);
    let enough = this.#pace.rate * (this.playing ? LOW : PAUSED / 2);
    if (this.#stepping) {
      ahead = Array.from({ length: STEPS_AHEAD }, (_, i) => this.#goal + this.#stepping * (i + 1));
      ahead = ahead.filter((iteration) => iteration >= this.stops[0] && iteration <= this.end);
      enough = STEPS_AHEAD / 2;
    }
    const wanted = [this.#goal, ...ahead];
    const want = wanted.filter((iteration) => !this.#frames.has(iteration)).slice(0, this.#link.count);
    return { want, short: want.length > 0 && this.#ready(wanted) <= enough, pixels: 0 };
  }

  /** @param {number} seconds */
  #advance(seconds) {
    if (this.isHeld()) return this.#catchUpWords();
    if (this.#goal >= this.end && this.#frames.has(this.#goal)) return this.pause();
    const upcoming = this.#upcoming(Math.max(EASE, Math.min(this.#link.replySeconds, FULL)));
    const ready = this.#ready(upcoming);
    const due = seconds * this.#pace.rate * (ready / (upcoming.length || 1));
    // Snapping to whole frames keeps the clock's jitter from showing one twice and skipping the next.
    this.#credit = Math.min(this.#credit + (Math.abs(due - 1) < 0.3 ? 1 : due), ready);
    const count = Math.floor(this.#credit);
    this.#credit -= count;
    if (!count) {
      this.#catchUpWords();
      this.ask();
      return;
    }
    this.#goal = upcoming[count - 1];
    // Laying out text costs about as much as the pictures, so a slow processor does it less often.
    const now = performance.now();
    this.skipsWords = this.#owesWords = seconds > LATE_SECONDS && now - this.#wordsAt < WORDS_MS;
    if (!this.skipsWords) this.#wordsAt = now;
    this.#update();
    this.skipsWords = false;
  }

  // A frame that stays on screen gets its own count and captions.
  #catchUpWords() {
    if (this.#owesWords) this.onChange();
    this.#owesWords = false;
  }
}
