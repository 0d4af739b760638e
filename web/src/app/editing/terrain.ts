import type { Value } from "../types";

/** Ready kinds of terrain. One is written into the game file when it is first painted. */
export const TERRAIN: Record<string, { about: string } & Record<string, Value>> = {
  wall: { about: "blocks the way and sight", enters: false, blocks_sight: true },
  woods: { about: "half speed, and blocks sight", speed: 0.5, blocks_sight: true },
  rocks: { about: "cover for a figure in them", inside: "cover" },
  hedge: { about: "cover just behind it", cover: "cover" },
  water: { about: "blocks the way, but not sight", enters: false },
  mud: { about: "half speed", speed: 0.5 },
  hill: { about: "high ground, which takes a move to climb", height: 1 },
};
