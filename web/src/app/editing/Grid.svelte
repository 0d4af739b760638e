<!-- A spreadsheet of units or weapons. Only the rows in view are in the page, so any number stay smooth. -->
<script lang="ts">
  import { ChevronDown, ChevronUp } from "../icons";
  import { tick } from "svelte";
  import { SvelteMap } from "svelte/reactivity";
  import { useSession } from "../session.svelte";
  import type { Row, Section } from "../types";
  import { counted, spoken } from "../words";
  import { asText, cellsOf, landed, type Changes } from "./pasting";

  interface Props {
    section: Section;
    /** The defaults, if they are here, have no name. */
    rows: Row[];
    stats: string[];
    defaults: Record<string, string>;
    selected: { row: number; column: number };
    onheading?: (stat: string) => void;
  }
  let { section, rows, stats, defaults, onheading, selected = $bindable() }: Props = $props();

  const [ROW, SPARE] = [36, 6];
  const NO_STATS = ["", "abilities", "weapons", "tags", "about"];
  const STEPPABLE = /^(-?[\d.]+[+%]?|\d*d\d+.{0,6})$/i;
  const session = useSession();
  const columns = $derived(["", ...stats]);
  const widths = $derived(
    columns.map((column) => {
      const longest = rows.reduce(
        (most, row) => Math.max(most, (column ? (row.cells[column] ?? "") : `${row.name}${row.called ?? ""}`).length),
        0,
      );
      return Math.round(Math.min(240, Math.max(column ? 66 : 130, 7.4 * longest + 34, 7.6 * column.length + 24)));
    }),
  );

  let frame: HTMLElement;
  let scrolled = $state(0);
  let height = $state(600);
  let anchor = $state.raw<{ row: number; column: number }>();
  let editing = $state<{ name: string; column: string; was: string; text: string }>();
  /** What has been typed and is on its way to the file. */
  const sent = new SvelteMap<string, string>();

  const at = $derived({
    row: Math.min(selected.row, rows.length - 1),
    column: Math.min(selected.column, columns.length - 1),
  });
  const firstShown = $derived(Math.max(0, Math.floor(scrolled / ROW) - SPARE));
  const shown = $derived(rows.slice(firstShown, firstShown + Math.ceil(height / ROW) + 2 * SPARE));
  const block = $derived.by(() => {
    const span = (one: number, other = one) => [Math.min(one, other), Math.max(one, other) + 1] as const;
    return { rows: span(at.row, anchor?.row), columns: span(at.column, anchor?.column) };
  });

  const within = (place: number, [start, end]: readonly [number, number]) => place >= start && place < end;
  const textOf = (row: Row, column: string) =>
    sent.get(`${row.name}\t${column}`) ?? (column ? row.cells[column] : row.name) ?? "";

  export async function select(row: number, column: number, extend = false) {
    anchor = extend ? (anchor ?? at) : undefined;
    selected = {
      row: Math.max(0, Math.min(row, rows.length - 1)),
      column: Math.max(0, Math.min(column, columns.length - 1)),
    };
    const [top, left] = [selected.row * ROW, widths.slice(1, selected.column).reduce((sum, it) => sum + it, 0)];
    frame.scrollTop = Math.min(top, Math.max(frame.scrollTop, top + 2 * ROW - frame.clientHeight));
    const right = left + (widths[0] ?? 0) + (widths[selected.column] ?? 0) - frame.clientWidth;
    if (selected.column) frame.scrollLeft = Math.min(left, Math.max(frame.scrollLeft, right));
    scrolled = frame.scrollTop;
    frame.focus({ preventScroll: true });
    await tick();
  }

  export function edit(text?: string) {
    const [row, column] = [rows[at.row], columns[at.column] ?? ""];
    if (row && (column || (row.name && !row.isAPart)))
      editing = { name: row.name, column, was: textOf(row, column), text: text ?? textOf(row, column) };
  }

  async function commit() {
    if (!editing) return;
    const { name, column, was, text } = editing;
    const row = rows.find((it) => it.name === name);
    editing = undefined;
    if (text.trim() === was) return;
    if (!row || textOf(row, column) !== was) {
      session.toast = {
        trouble: {
          cause: "this cell was changed elsewhere while you typed",
          fix: `Type ${text} again if you still want it.`,
        },
      };
      return;
    }
    sent.set(`${name}\t${column}`, text);
    await (column
      ? write(`Set ${name || "the usual"} ${spoken(column)} to ${text || "nothing"}`, { [name]: { [column]: text } })
      : session.edit(`Rename ${name} to ${text}`, [{ op: "rename", section, row: name, name: text }]));
    sent.delete(`${name}\t${column}`);
  }

  function write(label: string, rows: Changes, announce = false) {
    return session.edit(label, [{ op: "cells", section, rows }], { announce });
  }

  function step(row: Row | undefined, column: string | undefined, by: number) {
    if (row && column)
      session.edit(`Step ${row.name} ${spoken(column)} ${by > 0 ? "up" : "down"}`, [
        { op: "step", section, row: row.name, column, by },
      ]);
  }

  function onkeydown(event: KeyboardEvent) {
    if ((event.target as Element).closest(".headings")) return;
    const { key, shiftKey, altKey } = event;
    const isCommand = event.ctrlKey || event.metaKey;
    const page = Math.floor(height / ROW) - 2;
    const moves: Record<string, [number, number]> = editing
      ? {
          Enter: [shiftKey ? -1 : 1, 0],
          Tab: [0, shiftKey ? -1 : 1],
          ArrowUp: [-1, 0],
          ArrowDown: [1, 0],
          Escape: [0, 0],
        }
      : {
          ArrowUp: [-1, 0],
          ArrowDown: [1, 0],
          ArrowLeft: [0, -1],
          ArrowRight: [0, 1],
          PageUp: [-page, 0],
          PageDown: [page, 0],
          Home: [isCommand ? -1e6 : 0, -1e6],
          End: [isCommand ? 1e6 : 0, 1e6],
        };
    const [down, across] = moves[key] ?? [];
    if (event.isComposing) return;
    if (down && altKey && !editing) step(rows[at.row], columns[at.column], -Math.sign(down));
    else if (down !== undefined && across !== undefined) {
      const extend = shiftKey && !editing;
      if (key === "Escape") editing = undefined;
      commit();
      select(at.row + down, at.column + across, extend);
    } else if (editing || isCommand) return;
    else if (key === "Enter" || key === "F2") edit();
    else if (key === "Delete" || key === "Backspace") {
      const emptied = Object.fromEntries(
        columns
          .slice(...block.columns)
          .filter(Boolean)
          .map((column) => [column, ""]),
      );
      write("Empty cells", Object.fromEntries(rows.slice(...block.rows).map((row) => [row.name, emptied])));
    } else if (key.length === 1) edit(key);
    else return;
    event.preventDefault();
  }

  function oncopy(event: ClipboardEvent) {
    if (document.activeElement !== frame) return;
    event.preventDefault();
    const cells = rows
      .slice(...block.rows)
      .map((row) => columns.slice(...block.columns).map((column) => textOf(row, column)));
    event.clipboardData?.setData("text/plain", asText(cells));
  }

  /** A table is taken wherever it is pasted on this screen, unless that is into a box. */
  function onpaste(event: ClipboardEvent) {
    const cells = cellsOf(event.clipboardData?.getData("text/plain") ?? "");
    const isABlock = cells.length > 1 || (cells[0]?.length ?? 0) > 1;
    if (document.activeElement?.closest("input, dialog") && !(editing && isABlock)) return;
    event.preventDefault();
    editing = undefined;
    const changes = landed(
      cells,
      rows.map((row) => row.name),
      columns,
      block.rows[0],
      block.columns[0],
    );
    if (typeof changes !== "string") write(`Paste ${counted(Object.keys(changes).length, "row")}`, changes, isABlock);
    else
      session.toast = {
        trouble: { cause: changes, fix: "Copy it with its headings and names, and new stats and units are added." },
      };
    frame.focus({ preventScroll: true });
  }
</script>

<svelte:window onbeforeunload={(event) => editing && (event.preventDefault(), commit())} />
<svelte:document {oncopy} {onpaste} />

<div
  class="grid card fill"
  role="grid"
  tabindex="0"
  aria-label={section}
  aria-rowcount={rows.length + 1}
  aria-activedescendant="cell-{at.row}-{at.column}"
  style:--columns="{widths.map((it) => `${it}px`).join(' ')} minmax(0, 1fr)"
  style:--row="{ROW}px"
  bind:this={frame}
  bind:clientHeight={height}
  onscroll={() => (scrolled = frame.scrollTop)}
  {onkeydown}
>
  <div class="line headings" role="row">
    {#each columns as column, across (column)}
      <div class={{ current: across === at.column }} role="columnheader" title={column}>
        {#if onheading && !NO_STATS.includes(column)}
          <button title="Rename {spoken(column)}, or take it out" onclick={() => onheading(column)}>
            <span class="clipped">{spoken(column)}</span>
          </button>
        {:else}<span class="clipped">{spoken(column) || section.slice(0, -1)}</span>{/if}
      </div>
    {/each}
  </div>
  <div role="rowgroup" style:height="{rows.length * ROW}px" style:padding-top="{firstShown * ROW}px">
    {#each shown as row, offset (row.name)}
      {const down = $derived(firstShown + offset)}
      <div class={["line", { usual: !row.name || row.isAPart }]} role="row" aria-rowindex={down + 2}>
        {#each columns as column, across (column)}
          {const text = $derived(textOf(row, column))}
          {const isCurrent = $derived(down === at.row && across === at.column)}
          <div
            class={{ current: isCurrent, changed: column in row.was }}
            id="cell-{down}-{across}"
            role={across ? "gridcell" : "rowheader"}
            tabindex="-1"
            data-cell="{row.name}.{column}"
            aria-selected={within(down, block.rows) && within(across, block.columns)}
            title={column in row.was
              ? `Was ${row.was[column] || "empty"} in the pinned version`
              : text.length > 26
                ? text
                : undefined}
            onmousedown={(event) => {
              if (!(event.target instanceof HTMLInputElement)) {
                event.preventDefault();
                select(down, across, event.shiftKey);
              }
            }}
            onmouseenter={(event) =>
              event.buttons === 1 && !editing && document.activeElement === frame && select(down, across, true)}
            ondblclick={(event) => editing || (event.target as Element).closest("button") || edit()}
          >
            {#if editing?.name === row.name && editing.column === column}
              <input
                aria-label="{row.name} {spoken(column)}"
                bind:value={editing.text}
                onblur={commit}
                {@attach (it) => it.focus()}
              />
            {:else}
              <span class={["clipped", { muted: !text }]}>
                {text ||
                  (column ? (!row.isAPart && defaults[column]) || "" : "unless given")}{#if !column && row.called}<span
                    class="small called"
                  >
                    {row.called}
                  </span>{/if}
              </span>
              {#if column && STEPPABLE.test(text || defaults[column] || "")}
                <span class="steps">
                  <button tabindex="-1" aria-label="Step up" onclick={() => step(row, column, 1)}><ChevronUp /></button>
                  <button tabindex="-1" aria-label="Step down" onclick={() => step(row, column, -1)}>
                    <ChevronDown />
                  </button>
                </span>
              {/if}
            {/if}
          </div>
        {/each}
      </div>
    {/each}
  </div>
</div>

<style>
  .grid {
    overflow: auto;
    overflow-anchor: none;
    outline: 0;
    font-size: 13.5px;

    user-select: none;
  }
  .line {
    display: grid;
    grid-template-columns: var(--columns);
    width: max-content;
    min-width: 100%;
    height: var(--row);
    border-bottom: 1px solid var(--line);
  }
  .line > div {
    position: relative;
    display: flex;
    align-items: center;
    min-width: 0;
    padding: 0 10px;
    border-right: 1px solid color-mix(in srgb, var(--line) 55%, transparent);
    outline: 0;
    cursor: cell;
  }
  .line > :first-child {
    position: sticky;
    left: 0;
    z-index: 1;
    padding-left: 14px;
    border-color: var(--line);
    background: var(--paper);
    font-weight: 600;
  }
  .headings {
    position: sticky;
    top: 0;
    z-index: 2;
    background: var(--sunk);
  }
  .line.headings > div {
    background: var(--sunk);
    color: var(--muted);
    font-size: 12px;
    font-weight: 600;
    cursor: default;
  }
  .headings button {
    position: absolute;
    inset: 0;
    justify-content: start;
    padding: 0 10px;
    border: 0;
    border-radius: 0;
    outline-offset: -2px;
    background: none;
    color: inherit;
    font: inherit;
  }
  .headings button:hover:enabled {
    background: var(--tint);
    color: var(--accent);
  }
  .line.headings > .current {
    color: var(--ink);
  }
  .line.usual > div {
    font-style: italic;
    font-weight: 400;
  }
  .line > .changed {
    background: color-mix(in srgb, var(--second) 16%, var(--paper));
    font-weight: 680;
  }
  .changed::before {
    content: "";
    position: absolute;
    top: 0;
    left: 0;
    border: 4px solid;
    border-color: var(--warn) transparent transparent var(--warn);
  }
  .grid:focus-within .line > [aria-selected="true"]:not(.current) {
    background: var(--tint);
  }
  [role="rowgroup"] .current {
    box-shadow: inset 0 0 0 1.5px var(--edge);
  }
  .grid:focus-within [role="rowgroup"] .current {
    box-shadow: inset 0 0 0 2px var(--accent);
  }
  .line input {
    position: absolute;
    inset: 0 auto 0 0;
    z-index: 3;
    width: auto;
    min-width: 100%;
    max-width: 400px;
    border-radius: 0;
    outline-offset: -2px;
    field-sizing: content;
  }
  .called {
    margin-left: 8px;
    font-weight: 400;
  }
  .steps {
    position: absolute;
    inset: 3px 3px 3px auto;
    display: none;
    flex-direction: column;
  }
  :is(.current, [role="gridcell"]:hover) > .steps {
    display: flex;
  }
  .steps button {
    flex: 1;
    width: 20px;
    min-height: 0;
    padding: 0;
    border: 0;
    border-radius: 4px;
    background: var(--sunk);
  }
  .steps button:hover:enabled {
    background: var(--accent);
    color: var(--paper);
  }
  .steps :global(svg.lucide) {
    width: 13px;
    height: 13px;
  }
</style>
