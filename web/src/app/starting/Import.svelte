<!-- How dropped files would be read, for the designer to correct and confirm. -->
<script lang="ts">
  import { untrack } from "svelte";
  import { call, Refusal, troubleOf } from "../api";
  import Banner from "../parts/Banner.svelte";
  import Notice from "../parts/Notice.svelte";
  import { place } from "../place.svelte";
  import type { Sheet, Trouble } from "../types";
  import { counted, spoken } from "../words";

  interface Preview {
    tabs: string[];
    mistake: Trouble | null;
    reading: {
      summary: string[];
      warnings: Trouble[];
      count: number;
      units: Sheet;
      stats: Record<string, string>;
    } | null;
  }
  const MOST_BYTES = 50e6;
  const STATS: Record<string, string> = {
    health: "Health",
    attacks: "Number of attacks",
    cost: "Cost in points",
    squad: "Squad size",
    reach: "Reach",
  };

  const { files, oncancel }: { files: File[]; oncancel: () => void } = $props();
  const encoded = untrack(() => encode(files));
  let tab = $state("");
  let stats = $state<Record<string, string>>({});
  let preview = $state.raw<Preview>();
  let trouble = $state.raw<Trouble>();
  let isBusy = $state(true);

  async function encode(files: File[]) {
    if (files.reduce((sum, file) => sum + file.size, 0) > MOST_BYTES)
      throw new Refusal({ cause: "this is over 50 MB", fix: "That is the limit. Save only the units, and drop that." });
    const read = (file: File) =>
      new Promise<[string, string]>((resolve, reject) => {
        const reader = new FileReader();
        reader.onload = () => resolve([file.name, String(reader.result).split(",")[1] ?? ""]);
        reader.onerror = () =>
          reject(
            new Refusal({
              cause: `${file.name} cannot be read`,
              fix: "If it is a folder, drop the files that are in it.",
            }),
          );
        reader.readAsDataURL(file);
      });
    return Object.fromEntries(await Promise.all(files.map(read)));
  }

  async function send<Reply>(route: string, take: (reply: Reply) => void) {
    [trouble, isBusy] = [undefined, true];
    await encoded
      .then((files) => call<Reply>(route, { files, tab, stats }))
      .then(take, (error) => (trouble = troubleOf(error)));
    isBusy = false;
  }

  const look = () => send<Preview>("preview", (it) => (preview = it));
  look();
</script>

{#if !preview}
  <Notice busy={!trouble} {trouble} title="Reading {files[0]?.name}">
    <button onclick={oncancel}>{trouble ? "Choose another file" : "Cancel"}</button>
  </Notice>
{:else}
  {const { reading, tabs, mistake } = $derived(preview)}
  <fieldset class="card padded stack" disabled={isBusy}>
    <div class="row">
      <h2 class="grow">
        {reading
          ? `${counted(reading.count, "unit")} found in ${files[0]?.name}. Is this right?`
          : `${files[0]?.name} cannot be read yet`}
      </h2>
      <button onclick={oncancel}>Choose another file</button>
      <button
        class="main"
        disabled={!reading}
        onclick={() => send<{ game: string }>("take_in", (it) => place.open(it.game))}
      >
        Yes, start the game
      </button>
    </div>
    {#each [trouble, mistake] as it, place (place)}{#if it}<Banner trouble={it} />{/if}{/each}
    {#each reading?.summary ?? [] as line, place (place)}<p class="muted">{line}</p>{/each}
    {#each reading?.warnings.slice(0, 5) ?? [] as trouble, place (place)}<Banner {trouble} mild />{/each}
    <div class="fields">
      {#if tabs.length > 1}
        <label class="field">
          <span>Tab with the units</span>
          <select bind:value={tab} onchange={() => ((stats = {}), look())}>
            <option value="">The likeliest</option>
            {#each tabs as tab (tab)}<option>{tab}</option>{/each}
          </select>
        </label>
      {/if}
      {#each Object.entries(reading?.stats ?? {}) as [stat, column] (stat)}
        <label class="field">
          <span>{STATS[stat]}</span>
          <select
            value={column}
            disabled={column === stat}
            onchange={(it) => ((stats[stat] = it.currentTarget.value), look())}
          >
            <option value="">No column</option>
            {#each new Set([...(reading?.units.columns ?? []), column].filter(Boolean)) as name (name)}<option
                value={name}
              >
                {spoken(name)}
              </option>{/each}
          </select>
        </label>
      {/each}
    </div>
    {#if reading}
      {const columns = $derived(
        reading.units.columns.filter((column) => reading.units.rows.some((row) => row.cells[column])),
      )}
      <div class="rows">
        <table class="figures">
          <thead>
            <tr>
              <th>unit</th>{#each columns as column (column)}<th>{spoken(column)}</th>{/each}
            </tr>
          </thead>
          <tbody>
            {#each reading.units.rows as row (row.name)}
              <tr>
                <td><b>{row.name}</b></td>{#each columns as column (column)}<td>{row.cells[column]}</td>{/each}
              </tr>
            {/each}
          </tbody>
        </table>
      </div>
      <p class="small">
        {#if reading.count > reading.units.rows.length}These are the first {reading.units.rows.length}.{/if}
        {#if Object.keys(reading.stats).length}The sheet is copied into the studio's folder, and your edits go to that
          copy. Set your dice under Rules next.{/if}
      </p>
    {/if}
  </fieldset>
{/if}

<style>
  .rows {
    max-height: 340px;
    overflow: auto;
  }
</style>
