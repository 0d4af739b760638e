/** Cells as spreadsheets put them on the clipboard, and where a block of them lands in the grid. */

import { plain } from "../words";

export type Changes = Record<string, Record<string, string>>;

/** Tabs part cells. One that has a tab, a new line or a quote in it is in quotes. */
export function cellsOf(text: string): string[][] {
  const rows: string[][] = [[]];
  const cell = /(?:"((?:[^"]|"")*)"|([^\t\n]*))(\t|\n|$)/y;
  const whole = text.replace(/\r\n?/g, "\n").replace(/\n$/, "");
  for (let found; (found = cell.exec(whole));) {
    rows.at(-1)?.push((found[1]?.replaceAll('""', '"') ?? found[2] ?? "").trim());
    if (!found[3]) break;
    if (found[3] === "\n") rows.push([]);
  }
  return rows;
}

export function asText(rows: string[][]): string {
  const quoted = (cell: string) => (/[\t\n]|^"/.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell);
  return rows.map((row) => row.map(quoted).join("\t")).join("\n");
}

/**
 * A block under headings goes by its headings and names, wherever it is pasted. So does one that is pasted on the
 * names, with the grid's own headings. Any other lands cell for cell. `columns` starts with the names' own.
 * Gives a sentence if the block does not fit.
 */
export function landed(
  block: string[][],
  names: string[],
  columns: string[],
  row: number,
  column: number,
): Changes | string {
  const [first = [], ...rest] = block;
  const headings = first.map((it) => plain(it.replace(/[^\p{L}\d\s_.-]/gu, "")));
  const known = headings.slice(1).filter((it) => columns.includes(it));
  const isHeaded =
    rest.length > 0 &&
    first.length > 1 &&
    (/^(unit|name|weapon|model)s?$/.test(headings[0] ?? "") || 2 * known.length >= first.length);
  const byName = isHeaded || column === 0;
  const [body, across] = isHeaded ? [rest, headings] : [block, columns.slice(column)];
  if (body.some((cells) => cells.slice(across.length).some(Boolean)))
    return "this has more columns than there is room for";
  if (!byName && row + body.length > names.length) return "this has more rows than there are units from here down";
  const changes = new Map<string, Record<string, string>>();
  body.forEach((cells, down) => {
    const name = byName ? cells[0] : names[row + down];
    const filled = cells
      .map((cell, at) => [across[at], cell])
      .slice(+byName)
      .filter(([heading]) => heading);
    if (name || !byName) changes.set(name ?? "", Object.fromEntries(filled));
  });
  return Object.fromEntries(changes);
}
