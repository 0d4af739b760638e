/** What the server sends. Each shape is made in src/fairfight/_studio. */

import type { Point, Replay, Scenery } from "../player/types";

export type Value = string | number | boolean;
export type Written = Value | Written[] | { [key: string]: Written };
export type Section = "units" | "weapons" | "upgrades";
/** One of those in `editing/edits.py`. */
export type Edit = { op: string } & Record<string, unknown>;

export interface Trouble {
  cause: string;
  fix: string;
  where?: string;
  file?: string;
  line?: number;
  formula?: string;
  column?: number;
  isStale?: boolean;
}

export interface Row {
  name: string;
  /** Its name for people, if that is another. */
  called?: string;
  /** Where stats are nested, as a monster's are, a row for each part. */
  parts?: Row[];
  isAPart?: boolean;
  cells: Record<string, string>;
  /** The cells that differ from the pinned version, as they were. */
  was: Record<string, string>;
}

export interface Sheet {
  columns: string[];
  rows: Row[];
  defaults: Record<string, string> | null;
}

export interface Ability {
  key: string;
  name: string;
  sentence: string;
  who: string;
  fields: Record<string, Written> | null;
  bearers: { section: Section; row: string; number: Value }[];
}

export interface Fight {
  id: string;
  /** Empty if it is no matchup of the file. */
  key: string;
  name: string;
  sides: string[];
  range: number | null;
  scenario: string | null;
  win: string;
}

export interface Named {
  key: string;
  name: string;
}

export interface Game {
  title: string;
  readings: string[];
  hasOwnEngine: boolean;
  units: Sheet;
  weapons: Sheet;
  upgrades: Sheet;
  hasFactions: boolean;
  abilities: Ability[];
  counters: string[];
  steps: { key: string[]; steps: [string, Value][] }[];
  bout: Record<string, Written>;
  rulings: (Named & { why: string; choices: [string, string][] })[];
  fights: Fight[];
  scenarios: Named[];
  runs: Named[];
  tactics: string[];
  words: string[];
  otherGames: string[];
  sheets: string[];
}

export interface State {
  version: string;
  pinned: string | null;
  text: string | null;
  mistake: Trouble | null;
  undo: string | null;
  redo: string | null;
  game: Game | null;
}

export interface Figure {
  value: number;
  text: string;
  interval: string;
}

export interface Odds {
  fight: string;
  sides: (Figure & { name: string })[];
  draw: Figure;
  rounds: Figure;
  change: (Figure & { isReal: boolean }) | null;
  bands: {
    measure: string;
    low: number | null;
    high: number | null;
    words: string;
    verdict: "met" | "missed" | "undecided";
  }[];
  games: number;
  isFinal: boolean;
}

export interface Field {
  name: string;
  flag: string;
  kind: "text" | "list" | "flag" | "sheet" | "version";
  example: string;
  help: string;
  required: boolean;
}

export interface Form {
  name: string;
  about: string;
  fields: Field[];
}

/** The keys of a table in a game file, with "*" for the designer's own; or the choices of a value. */
export interface Format {
  keys?: Record<string, Format>;
  choices?: string[];
}

export interface Catalogue {
  questions: Form[];
  library: { ability: string; x: Value | null; about: string }[];
  format: Format;
  functions: Record<string, string>;
  players: string[];
}

/** A filled form. Any fight is in `first` and `second`. */
export type Values = Record<string, string | boolean | string[]>;

export interface Mark {
  label: string;
  series: string;
  value: number;
  low: number;
  high: number;
  text: string;
  brief: string;
  /** Whose wins these are, with -1 for draws. */
  side?: number | null;
  against?: number | null;
  band?: [number | null, number | null] | null;
  games?: number | null;
  watch: Values | null;
}

export interface Chart {
  form: "bars" | "columns" | "lines" | "heat";
  title: string;
  kind: string;
  along: string;
  down: string;
  against: string;
  isOdds: boolean;
  marks: Mark[];
  leftOut: number;
}

export interface Table {
  title: string;
  headings: string[];
  rows: string[][];
  numeric: boolean[];
  watches: (Values | null)[];
  leftOut: number;
}

export interface Answer {
  id: string;
  headline: string;
  warnings: Trouble[];
  findings?: Record<"finding" | "evidence" | "why" | "holds" | "change", string | null>[];
  notes?: string[];
  smallPrint?: string[];
  hasPlot?: boolean;
  charts?: Chart[];
  tables?: Table[];
  offers?: { label: string; effect: string; changes: Record<string, Value> }[];
  replay?: Replay;
  number?: number;
}

export interface Handle {
  key: (string | number)[];
  side: number | null;
  /** An objective has none. */
  unit?: string;
  label: string;
  points: Point[];
  zone: Point[];
  fields: Record<string, Value>;
}

export interface Layout {
  scenery: Scenery;
  size: Point;
  sides: string[];
  /** The key of each side, where it can be given a name. */
  teams: string[];
  costs: (number | null)[];
  settings: Record<string, Value>;
  /** How a game on it ends, in words. */
  ending: string;
  /** Nothing ends it on points. */
  isEndless: boolean;
  /** What cover could do, if the game has no rule for it yet. */
  coverWays: { key: string; words: string; usual: number }[];
  terrain: string[];
  handles: Handle[];
  canMirror: boolean;
  notes: string[];
}

export interface Option {
  number: number;
  label: string;
  piece: number | null;
  at: Point | null;
  ability: string;
}

export interface Sitting {
  sitting: string;
  turn: number;
  replay: Replay;
  canTakeBack: boolean;
  question: { words: string; piece: number | null; anywhereWithin: number | null; options: Option[] } | null;
  outcome?: string;
}
