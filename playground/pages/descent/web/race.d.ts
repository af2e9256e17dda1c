// Written by pages/descent/frames.py. Only the type checker reads this file.

type Racer = Marker & { name: string; ending: [from: number, text: string]; blewUpAt: number | null };

/** Each array holds the racers' numbers end to end. */
interface RaceFrame extends Frame {
  points: Float32Array;
  gradients: Float32Array;
  losses: Float32Array;
  fits: Float32Array;
}

interface RaceScene extends Scene {
  names: string[];
  start: number[];
  map: { reach: number; bands: number; rows: string[]; bottoms: number[][] };
  fit: { formula: string; points: number[][]; inputs: number[]; range: number[] };
  lossRange: number[];
  racers: Racer[];
  story: string;
  isTooFast: boolean;
  /** Put here by the view, since the paths need them all. */
  frames: RaceFrame[];
}
