<script lang="ts">
  import { Columns3, Plus, Search, Sword, Trash2 } from "../icons";
  import { tick } from "svelte";
  import Dialog from "../parts/Dialog.svelte";
  import Notice from "../parts/Notice.svelte";
  import { place } from "../place.svelte";
  import { useSession } from "../session.svelte";
  import type { Game, Row, Section } from "../types";
  import { freeName, opening, plain } from "../words";
  import Grid from "./Grid.svelte";
  import StatDialog from "./StatDialog.svelte";
  import UnreadStats from "./UnreadStats.svelte";

  const { game, unread }: { game: Game; unread: string[] } = $props();
  const session = useSession();

  let section = $state<Section>("units");
  let filter = $state("");
  let selected = $state.raw({ row: 0, column: 1 });
  let grid = $state<Grid>();
  let newStat = $state<{ name: string; value: string }>();
  let oldStat = $state("");

  const sections: Section[] = $derived(
    game.hasOwnEngine ? ["units"] : game.upgrades.rows.length ? ["units", "weapons", "upgrades"] : ["units", "weapons"],
  );
  const sheet = $derived(game[section]);
  const thing = $derived(section.slice(0, -1));
  const found = $derived(
    filter
      ? sheet.rows.filter((row) =>
          [row.name, ...Object.values(row.cells)].some((it) => plain(it).includes(plain(filter))),
        )
      : sheet.rows,
  );
  const usual = $derived(sheet.defaults && !filter ? [{ name: "", cells: sheet.defaults, was: {} }] : []);
  const rows: Row[] = $derived([...found.flatMap((row) => [row, ...(row.parts ?? [])]), ...usual]);
  const stats = $derived(
    section === "units" && game.weapons.rows.length ? [...new Set([...sheet.columns, "weapons"])] : sheet.columns,
  );
  const row = $derived(rows[Math.min(selected.row, rows.length - 1)]);

  /** A copy of the one that is selected, so that it has every stat that the rules read. */
  async function add() {
    const like = row?.name && !row.isAPart ? row : sheet.rows[0];
    const name = freeName(
      `new ${thing}`,
      sheet.rows.map((it) => it.name),
    );
    const parts = like?.parts?.map((it) => [it.name.replace(like.name, name), it.cells]) ?? [];
    const added = Object.fromEntries([[name, like?.cells ?? { reach: "1" }], ...parts]);
    if (await session.edit(`Add ${name}`, [{ op: "cells", section, rows: added }])) return;
    filter = "";
    await tick();
    await grid?.select(
      rows.findIndex((it) => it.name === name),
      0,
    );
    grid?.edit();
    await tick();
    (document.activeElement as HTMLInputElement).select?.();
  }

  function addStat() {
    const { name = "", value = "" } = newStat ?? {};
    if (stats.includes(plain(name)))
      return Promise.resolve({ cause: `there is a stat called ${name} already`, fix: "Give another name." });
    const names = section === "units" && sheet.rows.length > 30 ? [""] : sheet.rows.map((it) => it.name);
    const rows = Object.fromEntries(names.map((it) => [it, { [plain(name)]: value }]));
    return session.edit(`Add the stat ${name}`, [{ op: "cells", section, rows }], { quietly: true });
  }

  const remove = () =>
    session.edit(`Take out ${row?.name}`, [{ op: "removeRow", section, row: row?.name }], { announce: true });
</script>

<div class="screen">
  <div class="row">
    <h2 class="unseen">Units and weapons</h2>
    {#each sections as it (it)}
      <button
        class="tab"
        aria-pressed={section === it}
        onclick={() => ((section = it), (selected = { row: 0, column: 1 }))}
      >
        {opening(it)} <span class="small">{game[it].rows.length}</span>
      </button>
    {/each}
    <span class="grow"></span>
    <label class="row find">
      <Search /><input type="search" placeholder="Find" aria-label="Find" bind:value={filter} />
    </label>
    <button onclick={add}><Plus />Add {section === "upgrades" ? "one" : `a ${thing}`}</button>
    <button disabled={!sheet.rows.length} onclick={() => (newStat = { name: "", value: "0" })}>
      <Columns3 />Add a stat
    </button>
    <button
      class="icon"
      disabled={!row?.name || row.isAPart}
      aria-label="Take out {row?.name}"
      title="Take out {row?.name}"
      onclick={remove}
    >
      <Trash2 />
    </button>
  </div>
  {#if rows.length}
    {#key section}<Grid
        {section}
        {rows}
        {stats}
        defaults={sheet.defaults ?? {}}
        onheading={game.hasOwnEngine ? undefined : (it) => (oldStat = it)}
        bind:selected
        bind:this={grid}
      />{/key}
    <UnreadStats stats={unread}><a class="button" href={place.link("rules")}>Set your dice</a></UnreadStats>
    <p class="small">
      Click a cell and type, or step it with its arrows (<kbd>Alt</kbd> <kbd>↑</kbd> <kbd>↓</kbd>). Click a heading to
      rename its stat or take it out. Paste rows from a spreadsheet, with or without their headings.
      {#if game.readings.length}<span title={game.readings.join(" ")}>
          Cells are saved in your sheet, and new units and stats in the game file.
        </span>{/if}
    </p>
  {:else if filter}
    <Notice icon={Search} title="Nothing has “{filter}”">
      <button onclick={() => (filter = "")}>Show all</button>
    </Notice>
  {:else}
    <Notice
      icon={Sword}
      title="No weapons yet"
      words="Each unit fights with its own stats. A weapon has stats that count in place of its bearer's while it is used."
    >
      <button class="main" onclick={add}>Add a weapon</button>
    </Notice>
  {/if}
</div>

{#if oldStat}<StatDialog stat={oldStat} onclose={() => (oldStat = "")} />{/if}
{#if newStat}
  <Dialog title="Add a stat" action="Add" submit={addStat} onclose={() => (newStat = undefined)}>
    <div class="row">
      <label class="field grow">
        <span>Name</span><input required placeholder="Such as morale" bind:value={newStat.name} />
      </label>
      <label class="field"><span>Value to start with</span><input required bind:value={newStat.value} /></label>
    </div>
    <p class="small">
      fairfight itself knows health, attacks, cost, squad, reach and move. Any other stat counts once a step under Rules
      reads it.
    </p>
  </Dialog>
{/if}

<style>
  .tab {
    padding: 0 4px;
    margin-right: 10px;
    border: 0;
    border-bottom: 2px solid transparent;
    border-radius: 0;
    background: none;
    color: var(--muted);
    font:
      600 21px Fraunces,
      serif;
  }
  .tab[aria-pressed="true"],
  .tab[aria-pressed="true"]:hover:enabled {
    border-color: var(--accent);
    background: none;
    color: var(--ink);
    font-weight: 600;
  }
  .tab .small {
    font-family: Inter, sans-serif;
  }
  .find {
    position: relative;
    color: var(--muted);
  }
  .find :global(svg) {
    position: absolute;
    left: 9px;
  }
  .find input[type="search"] {
    width: 116px;
    padding-left: 30px;
    color: var(--ink);
  }
</style>
