/** What may come next in a game file: a table's keys, a key's choices, or the names that a formula can read. */

import type { Completion, CompletionContext, CompletionResult } from "@codemirror/autocomplete";
import type { Catalogue, Format, Game } from "../types";
import { plain } from "../words";

const PIECE = /#.*|"""[^]*?(?:"""|$)|"(?:\\.|[^"\\\n])*"?|'[^'\n]*'?|[\p{L}\d_-]+|\S|\n/gu;

/** The key that is being typed, or whose value is, at the end of this text. */
function keyAt(text: string): { key: string[]; isAValue: boolean } {
  let [heading, key, state] = [[] as string[], [] as string[], "key"];
  const opened: { key: string[]; bracket: string }[] = [];
  for (const [piece] of text.matchAll(PIECE)) {
    const inner = opened.at(-1);
    if (piece === "\n" && !inner)
      [heading, key, state] = state === "heading" ? [key, key, "key"] : [heading, heading, "key"];
    else if (piece === "[" && state !== "value" && !inner) [key, state] = [[], "heading"];
    else if (piece === "=") state = "value";
    else if (piece === "[" || piece === "{") {
      opened.push({ key, bracket: piece });
      state = piece === "{" ? "key" : "value";
    } else if ((piece === "]" || piece === "}") && inner) [key, state] = [opened.pop()?.key ?? [], "value"];
    else if (piece === "," && inner) [key, state] = [inner.key, inner.bracket === "{" ? "key" : "value"];
    else if (state !== "value" && /^[^#.\]\n]/.test(piece)) key = [...key, plain(piece.replace(/["']/g, ""))];
  }
  return { key, isAValue: state === "value" };
}

export function completions(context: CompletionContext, catalogue: Catalogue, game?: Game): CompletionResult | null {
  const word = context.matchBefore(/[\p{L}\d_]*/u);
  const line = context.state.doc.lineAt(context.pos);
  const isAComment = /#/.test(line.text.slice(0, context.pos - line.from).replace(/"[^"]*"?/g, ""));
  if (!word || isAComment || /^\d/.test(word.text) || (!word.text && !context.explicit)) return null;
  const { key, isAValue } = keyAt(context.state.sliceDoc(0, word.from));
  const format = key.reduce<Format | undefined>((it, part) => it?.keys?.[part] ?? it?.keys?.["*"], catalogue.format);
  const named = (labels: string[] = [], type = "variable"): Completion[] =>
    labels.filter((it) => it !== "*").map((label) => ({ label, type }));
  const stats = [...(game?.units.columns ?? []), "health", "attacks", "cost", "squad", "reach", "abilities"];
  const isARow = ["units", "weapons"].includes(key[0] ?? "") ? key.length === 2 : key.join() === "defaults";
  const last = key.at(-1) ?? "";
  let options: Completion[];
  if (!isAValue)
    options = named([...new Set([...Object.keys(format?.keys ?? {}), ...(isARow ? stats : [])])], "property");
  else if (["name", "about", "credit", "why"].includes(last) || key[0] === "names") options = [];
  else if (format?.choices) options = named(format.choices, "enum");
  else if (["abilities", "grants", "like"].includes(last)) {
    const library = catalogue.library.filter((it) => !game?.abilities.some(({ key }) => key === it.ability));
    options = [
      ...named(game?.abilities.map((it) => it.key)),
      ...library.map((it) => ({ label: it.ability, info: it.about })),
    ];
  } else if (["sides", "unit", "weapons"].includes(last))
    options = named(game?.[last === "weapons" ? last : "units"].rows.map((it) => it.name));
  else {
    const functions = Object.entries(catalogue.functions).map(([label, usage]) => ({
      label,
      detail: `(${usage})`,
      type: "function",
    }));
    options = [...named(["target", "true", "false", "and", "or", "not", ...(game?.words ?? [])]), ...functions];
  }
  return { from: word.from, options, validFor: /^[\p{L}\d_]*$/u };
}
