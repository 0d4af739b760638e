import type { Fight, Game } from "../types";

/** A fight as a question takes it: the name of a matchup or a scenario, or else two sides. */
export type Chosen = { first: string; second: string };

export function chosenFor(fight: Fight): Chosen {
  const name = fight.key || fight.scenario;
  return name ? { first: name, second: "" } : { first: fight.sides[0] ?? "", second: fight.sides[1] ?? "" };
}

export function twoSides(game: Game): Chosen {
  const [first = "", second = first] = game.units.rows.slice(0, 2).map((row) => `1 ${row.name}`);
  return { first, second };
}
