// What passes between Python and the stage. Only the type checker reads this file.

type Context = CanvasRenderingContext2D;
type Box = { x: number; y: number; width: number; height: number };
type Theme = { ink: string; paper: string; rule: string; font: string; em: number };
type Marker = { shape: string; colour: string };
type Class = Marker & { name: string };
type Measure = "train_loss" | "test_loss" | "train_score" | "test_score";
/** An iteration, then its measures. */
type Row = Float64Array | number[];
type Line = { name: string; colour: string; width: number; dashed?: boolean };
type Curve = Line & { measure: Measure };
/** `start` and `biases` are places among a frame's parameters. */
type Layer = { index: number; start: number; biases: number; inputs: number; units: number };
type FramePart = "surface" | "neurons" | "parameters" | "gradients" | "mistakes" | "draw" | `hidden${number}`;
type Sight = { parts: FramePart[]; pixels: number };
type FrameLayout = {
  bytes: number;
  fields: Record<string, [type: "f8" | "f4" | "u2" | "u1", offset: number, length: number]>;
  shape: number[];
  neuronShape: number[];
  parts: FramePart[];
  isSharp: boolean;
};
type Spot = { x: number; y: number };
/** Something that can be changed, and where it is on its panel. A neuron's `place` is its bias's. */
type Handle = Spot & { name: string; place: number | null; neuron?: { column: number; unit: number } };
/** Read by Touch, in stage/touch.py. */
type Touching = { weight?: number[] | null; probe?: number[] | null };
/** Read by Sketch, in stage/sketch.py, which answers with a Reading. */
type Drawn = { id: string; strokes: number[][][]; example?: number | null };
type Reading = { id: string; outputs: Record<number, number[]>; picture?: number[]; truth?: string; sketch?: Drawn };
/** Read by _carry_out, in stage/view.py. */
type Action = {
  iteration?: number;
  /** The iteration of the diagnosis whose cure is wanted. */
  cure?: number;
  more?: true;
  restart?: true;
  weight?: number[];
  neuron?: number[];
  isOn?: boolean;
  resize?: [layer: number | null, by: number];
};
type Look = { size: "page" | "lesson" | "present" | "replay"; canChange: boolean; panels: string[] };

/** Written by scene_of, in stage/scene.py. */
interface Scene {
  id: string;
  stops: number[];
  plannedEnd: number;
  canGoOn: boolean;
  /** The stops that a replay has frames for. */
  recorded?: number[];
  codes: { notANumber: number; neuronZero: number };
  colours: { positive: string; negative: string; rule: string };
  colourKey: string;
  measures: Record<Measure, number>;
  classes: Class[];
  target: string;
  probabilities: boolean;
  lossHint: string;
  /** From each iteration on: the epochs already done, and the batches in one. Empty without mini-batches. */
  epochs: { from: number; done: number; batches: number }[];
  scoreName: string;
  hasTest: boolean;
  note: string;
  surface: {
    isCurve: boolean;
    isTable: boolean;
    pictureWidth: number;
    shading: { low: number; step: number; centre: number; reach: number };
    axes: { name: string; range: number[] }[];
    train: number[][];
    test: number[][];
  };
  network: {
    sizes: number[];
    layers: Layer[];
    columns: { name: string; short: string; shortest: string; unit: string }[];
    pictured: number[];
    switches: { iteration: number; column: number; unit: number; isOn: boolean }[];
    dropouts: [from: number, share: number][];
    most: { units: number; layers: number };
    biases: boolean;
    inputs: string[];
    outputs: string[];
  };
  hidden: {
    values: number[];
    lines: number;
    chosen: number | null;
    places: number;
    layers: { layer: number; axes: string[]; isExact: boolean; hasBorders: boolean; caption: string; note: string }[];
  };
  layerColours: string[];
  pad: { side: number; mostPoints: number; fullInk: number };
  loss: {
    curves: Curve[];
    past: Row[];
    marks: { iteration: number; texts: string[] }[];
    previous?: Line & { rows: Row[] };
  };
}

/** Written by Painter, in charts/frames.py. */
interface Frame {
  layout: FrameLayout;
  iteration: number;
  measures: Float64Array;
  weight_reach: Float64Array;
  parameters: Float32Array;
  rounding: Float32Array;
  neuron_ranges: Float32Array;
  table: Float32Array;
  curve: Float32Array;
  gradients: Float32Array;
  hidden_ranges?: Float32Array;
  hidden_scores?: Float32Array;
  hidden_places?: Uint16Array;
  wrong_count?: Float32Array;
  mistakes?: Float32Array;
  mistake_pictures?: Uint8Array;
  dropped: Uint8Array;
  score_text: Uint8Array;
  shades: Uint8Array;
  winners: Uint8Array;
  neurons: Uint8Array;
}

/** Written by verdict_on, in stage/run_timeline.py. */
interface Verdict {
  iteration: number;
  kind: string;
  healthy: boolean;
  sentence: string;
  prompt: string;
  suggestion: string;
  bestTest: number | null;
}

/** Written by reply, in stage/timeline.py. A replay has `verdicts` in place of `verdict`. */
interface Reply {
  isBehind?: boolean;
  reading?: Reading;
  gradients?: { isWhole: boolean; range: number[]; rows: number[][] };
  touched?: { iteration: number; values: number[][] };
  cue: { id: string; iteration: number; play: boolean | null };
  sceneId: string;
  scene?: Scene;
  look: Look;
  verdict?: Verdict;
  verdicts?: Record<number, Verdict>;
  end: number;
  lossRanges: { linear: number[]; log: number[] };
  history: { from: number; rows: number };
  losses: Float32Array;
  layout: FrameLayout | null;
  frames: Frame[];
  /** How long the server took, and how large it was on the wire. */
  seconds: number;
  bytes: number;
}

/** Read by Request, in stage/wire.py. */
interface PlayerRequest {
  cue: string;
  scene: string;
  known: number;
  want: number[];
  shown: number;
  playing: boolean;
  parts: FramePart[];
  coarseness: number;
  pixels: number;
  touch?: Touching;
  sketch?: Drawn;
  toRead?: number[];
}

/** What ui/web/components.js gives to each `mount` function. */
interface Component<Data> {
  key: string;
  data: Data;
  parentElement: HTMLElement;
  /** Sends a message on the component's own topic. The answer is undefined if the connection is lost. */
  ask: (message: object) => Promise<unknown>;
  listen: (handler: (content: unknown) => unknown) => void;
  /** Has Streamlit run the page again. */
  rerun: () => void;
}
