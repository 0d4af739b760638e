/** What `reports/replay/player.py` and `sim/scenery.py` give. */

export type Point = [number, number];

export interface Feature {
  name: string;
  shape: "disc" | "box" | "wall";
  points: Point[];
  radius: number;
  effects: string[];
  about: string;
  label?: string;
}

export interface Scenery {
  width: number;
  height: number;
  grid: boolean;
  hexes?: boolean;
  features: Feature[];
  sizes: Record<string, number>;
}

export interface Piece {
  name: string;
  unit: string;
  side: number | null;
  health: number;
  isThing: boolean;
}

export interface Standing {
  at: Point;
  health: number;
  state: "in" | "out" | "carried" | "flag";
}

export interface Frame {
  round: number;
  /** The pieces that differ from the frame before. One that has left the table has null. */
  changes: [number, Standing | null][];
  moves: [number, Point[]][];
  attacks: [number, Point, Point][];
  figures: number[];
  strengths: number[];
  points: number[];
  /** Each objective that is held, and its holder. */
  holders: [number, number][];
  cleared: number[];
}

export interface Line {
  /** 0 for a round, 1 for a turn, and 2 for what is done in it. */
  depth: number;
  text: string;
  frame: number;
}

export interface Fight {
  name: string;
  sides: string[];
  scenery: Scenery | null;
  pieces: Piece[];
  frames: Frame[];
  lines: Line[];
}

export interface Replay {
  headline: string;
  fights: Fight[];
}
