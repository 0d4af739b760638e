import type { Value, Written } from "./types";

export const opening = (text: string) => text.charAt(0).toUpperCase() + text.slice(1);
/** With a capital, unless it starts with a file's name, a key or dice. */
export const asASentence = (text: string) => (/^\p{L}+[ ,']/u.test(text) ? opening(text) : text);
export const spoken = (key: string) => key.replaceAll("_", " ");
export const counted = (count: number, thing: string) =>
  `${count.toLocaleString("en")} ${thing}${count === 1 ? "" : "s"}`;

/** A name as fairfight compares it. */
export const plain = (name: string) =>
  name
    .normalize("NFKC")
    .trim()
    .toLowerCase()
    .replace(/[\s-]+/g, "_");

/** What is typed, as a game file would hold it. */
export function valueOf(typed: string): Value {
  const text = typed.trim();
  return /^-?\d+(\.\d+)?$/.test(text) ? Number(text) : /^(true|false)$/.test(text) ? text === "true" : text;
}

export function shown(written: Written | undefined): string {
  return Array.isArray(written)
    ? written.map(shown).join(", ")
    : typeof written === "object"
      ? JSON.stringify(written)
      : String(written ?? "");
}

/** Numbered, if it is taken. */
export function freeName(name: string, taken: string[]): string {
  const names = new Set(taken.map(plain));
  let free = name;
  for (let number = 2; names.has(plain(free)); number++) free = `${name} ${number}`;
  return free;
}
