/** How the command line's questions and options are put to a designer. One that is not here goes by its own name. */

import { chosenFor, twoSides } from "../parts/fights";
import type { Field, Form, Game, Values } from "../types";
import { opening, spoken } from "../words";

export const GROUPS: Record<string, Record<string, string>> = {
  "Who wins": {
    bout: "Who wins a bout?",
    skirmish: "Who wins on the map?",
    matrix: "Who beats whom?",
    factions: "Which faction is too strong?",
    odds: "What are the odds of a roll?",
  },
  Why: {
    weights: "Which stats matter?",
    sweep: "What if a stat changes?",
    compare: "What did my edits do?",
    rulings: "Which rulings matter?",
    tactics: "Which tactic is best?",
    skill: "Is it skill or luck?",
  },
  "What to change": {
    findings: "What needs attention?",
    tune: "How do I balance it?",
    cost: "What should units cost?",
    check: "Are my targets met?",
  },
  "The game": { show: "How does it read?", validate: "Any mistakes?" },
};
export const TITLES: Record<string, string> = Object.assign({}, ...Object.values(GROUPS));

const LABELS: Record<string, string> = {
  n: "Number of games",
  set: "With these stats changed",
  rule: "With these rulings",
  exact: "Solve it exactly",
  range: "Starting range",
  keep_seats: "Teams keep their seats",
  old: "Compared with",
  by: "Sides are matched by",
  vary: "Vary",
  lock: "Leave alone",
  no_master: "Leave out the master, which takes longest",
  no_search: "Skip the search, which takes longest",
  factions: "Level the factions, by their prices",
  tables: "Random tables",
  steps: "Most steps in a fix",
  on: "On these maps",
  target: "The first side should win",
  number: "From game number",
  winner: "Won by",
  like: "Kind of game",
  quick: "A quick one",
};

export const PLAYERS: Record<string, string> = {
  script: "Script: follows a tactic",
  random: "Random",
  expert: "Expert: learns your game",
  master: "Master: looks ahead",
};

/** Asked for by the fight picker. */
const OF_THE_FIGHT = ["first", "second", "scenario"];
/** The rest are folded away until they are wanted. */
const IN_VIEW = [
  "players",
  "on",
  "factions",
  "by",
  "old",
  "playtests",
  "winner",
  "like",
  "quick",
  "title",
  "author",
  "note",
];
/** With no fight, these are about the whole game. */
const OF_THE_WHOLE = ["tune", "rulings", "cost", "compare"];

const called = (option: string) => LABELS[option] ?? opening(spoken(option));
export const labelOf = (field: Field) => called(field.kind === "version" ? "old" : field.name);

/** Advice that is worded for the command line, in the words of the page. */
export const withoutFlags = (advice: string) =>
  advice
    .replaceAll("(-n)", "(under More options)")
    .replace(/-o FILE\.(\w+)|--(json)\b/g, (_, ending, json) => `the ${(ending ?? json).toUpperCase()} download`)
    .replace(/(?<![\w-])--([a-z][a-z-]*)/g, (_, flag) => `“${called(flag.replaceAll("-", "_"))}”`);

export function optionsOf(form: Form, seldom: boolean, game?: Game): Field[] {
  const isOfUse = ({ name }: Field) =>
    name === "players"
      ? form.name !== "report"
      : name === "factions"
        ? game?.hasFactions
        : name !== "on" || (form.name !== "tune" && game?.scenarios.length);
  return form.fields.filter(
    (it) => !OF_THE_FIGHT.includes(it.name) && (it.required || (IN_VIEW.includes(it.name) && !!isOfUse(it))) !== seldom,
  );
}

/** Which fights a question can be asked of, or nothing if it takes none. */
export function fightsOf({ name, fields }: Form) {
  const [bouts = false, skirmishes = false] = ["first", "scenario"].map((it) =>
    fields.some((field) => field.name === it),
  );
  return bouts || skirmishes
    ? { bouts, skirmishes, formula: name === "odds", none: OF_THE_WHOLE.includes(name) ? "The whole game" : undefined }
    : undefined;
}

export function usualValues(form: Form, game?: Game): Values {
  const blank = ({ kind, required }: Field) =>
    kind === "list" ? [] : kind === "flag" ? false : kind === "version" && required ? "pinned" : "";
  const values: Values = Object.fromEntries(
    [...optionsOf(form, false), ...optionsOf(form, true)].map((it) => [it.name, blank(it)]),
  );
  const takes = fightsOf(form);
  if (!takes) return values;
  const suited = game?.fights.filter((it) => (it.scenario ? takes.skirmishes : takes.bouts)) ?? [];
  const fight = (["tactics", "replay", "skill"].includes(form.name) && suited.find((it) => it.scenario)) || suited[0];
  const isWhole = takes.none && !(form.name === "tune" && !game?.fights.some((it) => it.win));
  const chosen = isWhole || !game ? {} : fight ? chosenFor(fight) : takes.bouts ? twoSides(game) : {};
  return { ...values, first: "", second: "", ...chosen };
}

/** Values worth offering for an option. */
export function suggestions(field: Field, game: Game): string[] {
  const units = game.units.rows.map((it) => it.name);
  const known: Record<string, string[]> = {
    ...Object.fromEntries(["units", "against", "lock", "stats", "vary"].map((it) => [it, units])),
    tactics: game.tactics,

    by: ["one", "squads", "points"],
    like: ["typical", "close", "blowout", "comeback"],
    winner: ["a", "b", "draw"],
    paper: ["a4", "letter"],
    target: ["50%", "45%..55%", "60%..70%"],
    rule: game.rulings.flatMap(({ key, choices }) => choices.slice(1).map(([value]) => `${key}=${value}`)),
  };
  return known[field.name] ?? [];
}
