/** The keys of an ability, in a designer's words. Any that is not here is still shown, under its own name. */

import type { Game } from "../types";
import { spoken } from "../words";

export const MOMENTS: Record<string, string> = {
  action: "In place of attacking",
  always: "All the time",
  attack: "While it attacks",
  attacked: "While it is attacked",
  turn_start: "As its turn starts",
  turn_end: "As its turn ends",
  hurt: "When it is hurt",
  kill: "When it destroys a figure",
  destroyed: "When it is destroyed",
  friend_destroyed: "When a friend is destroyed",
  moved: "When it has moved",
  approached: "When an enemy comes within reach",
  game_start: "As the game starts",
  round_start: "As a round starts",
  round_end: "As a round ends",
  targeted: "When an ability is aimed at it",
  left: "When an enemy moves out of reach",
  falls: "When it loses its last health",
  go_end: "After a go that it was in",
  other_go_end: "After a go that it was not in",
  enemy_moved: "When an enemy ends a move in reach",
  passed: "When it moves past an enemy",
  crossed: "When it crosses some terrain",
  called: "When another ability sets it off",
  rest: "Between the fights of a run",
};

export const AIMS: Record<string, string> = {
  self: "Itself",
  enemies: "Enemies",
  friends: "Friends",
  side: "Its whole side",
  squad: "Its squad",
  other: "The other figure involved",
  fallen: "Fallen friends",
  everyone: "Everyone else",
  carried: "What it carries",
  anything: "Anything, even a structure or marker",
};

/** These have a box of their own, and the rest are what it does. */
export const SETTINGS = ["on", "aims_at", "targets", "reach", "when", "times", "per", "cooldown", "optional"];

export interface Deed {
  path: string;
  words: string;
  usual: string;
}

/** What an ability can do at this moment. */
export function deeds(game: Game, moment: string): Deed[] {
  const deed = (path: string, words: string, usual: string) => ({ path, words, usual });
  const stats = [...new Set([...game.units.columns, ...game.weapons.columns, "attacks"])].filter(
    (it) => !["abilities", "tags", "weapons", "about", "cost", "squad"].includes(it),
  );
  if (moment === "always") return stats.map((it) => deed(`effects.${it}`, `Changes ${spoken(it)} to`, `${it} + 1`));
  if (["attack", "attacked", "targeted"].includes(moment)) {
    const steps = game.steps.find((it) => it.key.join() === "attack")?.steps.map(([name]) => name) ?? [];
    return [
      deed(
        "changes.deals",
        "Changes the damage dealt to",
        moment === "attack" ? "if(deals > 0, deals + 1, 0)" : "deals - 1",
      ),
      ...steps
        .filter((it) => it !== "deals")
        .map((it) => deed(`changes.${it}`, `Changes the step ${spoken(it)} to`, it)),
      ...stats.map((it) => deed(`changes.${it}`, `Changes the attacker's ${spoken(it)} to`, `${it} + 1`)),
      ...stats.map((it) => deed(`changes.target.${it}`, `Changes the target's ${spoken(it)} to`, `target.${it} - 1`)),
    ];
  }
  return [
    deed("steps.deals", "Deals damage", "d3"),
    deed("steps.mends", "Heals the target by", "d3"),
    deed("steps.heals", "Heals itself by", "1"),
    deed("steps.suffers", "Hurts itself by", "1"),
    deed("attacks", "Makes attacks", "1"),
    deed("steps.routs", "Makes the target flee, if", "d6 >= 5"),
    deed("steps.destroys", "Destroys the target, if", "d6 == 6"),
    deed("steps.revives", "Revives the target, with health", "1"),
    deed("steps.pushes", "Pushes the target back by", "2"),
    deed("steps.scores", "Scores points", "1"),
    ...game.counters.map((it) => deed(`steps.gives.${it}`, `Gives the target ${spoken(it)}`, "1")),
    ...game.counters.map((it) => deed(`costs.${it}`, `Costs ${spoken(it)}`, "1")),
    ...game.units.rows.slice(0, 50).map(({ name }) => deed(`steps.summons.${name}`, `Summons ${name}`, "1")),
  ];
}
