// What the WebAssembly module can be asked. `src/request.rs` is the other side of this file.

export type Pair = [number, number];

export type Action =
  | { fit: Pair }
  | { follow: string }
  | { edit: string }
  | { seed: string }
  | { board: boolean }
  | { set: [name: string, typed: string] }
  | { slide: [name: string, notch: number] }
  | { pause: boolean }
  | { slow: boolean }
  | { hold: [keys: string[], pointer: Pair | null] }
  | { tilt: Pair | null }
  | "defaults"
  | "restart"
  | "step"
  | "takeOver";

/** What each query takes and gives. One that draws gives the width of its picture. */
export interface Queries {
  catalog(): Catalog;
  thumbnail(scene: string): number;
  frame(micros: number): Frame;
  clock(): { paused: boolean; slow: boolean };
  setup(): Setup;
  measurements(): Measurement[];
  type(character: string): boolean;
  scroll(notches: number): boolean;
  open(fileName: string, bytes: Uint8Array): Opened;
  picture(): number;
  recording(): string;
  thisRun(): [table: Sheet, ...others: Sheet[]];
  allRuns(): Sheet[];
}

export type Reply = { value: unknown } | { refusal: string; line: number | null };

export interface Catalog {
  cards: Card[];
  /** The link to a new experiment. */
  starter: string;
  maxFileBytes: number;
}

export interface Card {
  name: string;
  title: string;
  summary: string;
  group: "labs" | "experiments" | "games";
  link: string;
}

export interface Frame {
  /** Of the picture, if there is a new one. */
  width: number | null;
  /** From 0 to 1, while a recording plays. */
  progress: number | null;
  hasNewSetup: boolean;
  notices: string[];
}

export interface Setup {
  name: string;
  title: string;
  summary: string;
  help: { text: string; isHeading: boolean }[];
  keys: [keys: string, effect: string][];
  /** The text of its file, if the scene is an experiment. */
  source: string | null;
  fields: Field[];
  /** Why the settings cannot go together, if they cannot. */
  conflict: string | null;
  seed: string;
  board: boolean;
  link: string;
}

export interface Field {
  name: string;
  label: string;
  about: string;
  unit: string;
  /** Empty for a number. */
  choices: string[];
  canBeAuto: boolean;
  /** How many places its slider has, and the one nearest to its value. */
  notches: number;
  notch: number | null;
  text: string;
}

export interface Measurement {
  name: string;
  value: string;
  unit: string;
}

export interface Sheet {
  name: string;
  text: string;
}

export type Opened =
  { kind: "experiment"; link: string } | { kind: "draft"; text: string } | { kind: "recording" };
