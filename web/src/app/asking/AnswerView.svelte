<script lang="ts">
  import { Check, Play, WandSparkles } from "../icons";
  import ChartView from "../charts/ChartView.svelte";
  import type { Answer, Table, Values } from "../types";
  import { asASentence, counted } from "../words";
  import Downloads from "./Downloads.svelte";
  import { useJobs, type Job } from "./jobs.svelte";
  import { withoutFlags } from "./questions";

  const { job, answer }: { job: Job; answer: Answer } = $props();
  const jobs = useJobs();
  const { charts = [], tables = [], offers = [] } = $derived(answer);
  const isStale = $derived(!!job.staleness);
  const watch = (wanted: Values) => jobs.watch(wanted, job.asked?.values);
  const [lead = "", ...more] = $derived(answer.headline.split(/(?<=[^\s.]{2}[.?]|\d\.) (?=[\p{Lu}\d])/u));
  let showsPlot = $state(false);
</script>

{#snippet laidOut({ title, headings, rows, numeric, watches, leftOut }: Table)}
  <div class="rows" role="region" aria-label={title || "Table"}>
    <table class="figures">
      <thead>
        <tr>
          {#each headings as heading, place (place)}<th class={{ numeric: numeric[place] }}>
              {heading}
            </th>{/each}{#if watches.length}<td></td>{/if}
        </tr>
      </thead>
      <tbody>
        {#each rows as row, down (down)}
          {const wanted = $derived(watches[down])}
          <tr>
            {#each row as cell, place (place)}<td class={{ numeric: numeric[place] }}>{cell}</td>{/each}
            {#if wanted}<td class="numeric">
                <button class="quiet" disabled={isStale} onclick={() => watch(wanted)}><Play />Watch one</button>
              </td>{/if}
          </tr>
        {/each}
      </tbody>
    </table>
  </div>
  {#if leftOut}<p class="small">{counted(leftOut, "more row")} are in the XLSX download.</p>{/if}
{/snippet}

<div class="stack answer" data-testid="answer">
  <div class="row top">
    <div class={["headline grow", { "out-of-date": isStale }]}>
      <p class="lead">{asASentence(lead)}</p>
      {#each more as sentence, place (place)}<p>{sentence}</p>{/each}
    </div>
    <Downloads
      id={answer.id}
      name={job.form.name}
      endings={[...(answer.hasPlot ? ["png", "svg", "pdf"] : []), "xlsx", "csv", "json"]}
    />
  </div>
  {#if offers.length}
    <ul class="card offers" aria-label="Suggestions">
      {#each offers as offer, place (place)}
        <li class="row">
          <WandSparkles /><span class="grow">{offer.label}</span><span class="small">{offer.effect}</span>
          {#if job.applied === offer.label}<span class="chip">
              <Check />Applied
            </span>
          {:else}<button
              class={{ main: !place }}
              disabled={isStale}
              onclick={() => job.apply(offer.label, offer.changes)}
            >
              Apply
            </button>{/if}
        </li>
      {/each}
    </ul>
  {/if}
  <div class={["stack answer", { "out-of-date": isStale }]}>
    {#each answer.findings ?? [] as { finding, evidence, why, holds, change }, place (place)}
      <article class="card padded row finding">
        <b>{place + 1}</b>
        <div>
          <p class="found">{finding}</p>
          {#each Object.entries( { Why: why, "How far it holds": holds, "What to change": change } ) as [heading, words] (heading)}{#if words}<p>
                <b>{heading}.</b>
                {words}
              </p>{/if}{/each}
          <p class="small">{evidence}</p>
        </div>
      </article>{/each}
    {#if charts.length}
      <div class="charts">
        {#each charts as chart, place (place)}<ChartView {chart} watch={isStale ? undefined : watch} />{/each}
      </div>
    {/if}
    {#each tables as table, place (place)}
      <details class="card" open={!place || !charts.length}>
        <summary>{table.title || "The figures"}</summary>{@render laidOut(table)}
      </details>
    {/each}
    {#if answer.hasPlot}
      <details class="card" bind:open={showsPlot}>
        <summary>The chart as it prints</summary>
        {#if showsPlot}<img src="files/{answer.id}.png" alt="Drawing it takes a moment. {answer.headline}" />{/if}
      </details>
    {/if}
    {#each answer.notes ?? [] as note, place (place)}<p class="note">{asASentence(withoutFlags(note))}</p>{/each}
    <p class="small">{answer.smallPrint?.join(" ")}</p>
  </div>
</div>

<style>
  .headline {
    padding: 4px 2px;
    font-size: 15px;
  }
  .headline p + p {
    margin-top: 3px;
  }
  .lead {
    font:
      520 20px/1.35 Fraunces,
      serif;
  }
  .top {
    align-items: baseline;
    gap: 24px;
  }
  .finding {
    align-items: baseline;
    gap: 16px;
    padding-block: 12px;
  }
  .finding p + p {
    margin-top: 4px;
  }
  .found {
    font-size: 15px;
    font-weight: 560;
  }
  .finding > b {
    color: var(--accent);
    font:
      600 20px Fraunces,
      serif;
  }
  .offers {
    max-height: 260px;
    overflow: auto;
    border-color: var(--accent);
  }
  .offers li {
    gap: 10px;
    min-height: 44px;
    padding: 5px 12px 8px 18px;
  }
  .offers li + li {
    border-top: 1px solid var(--line);
  }
  .offers li > :global(svg) {
    color: var(--accent);
  }
  .charts {
    display: grid;
    grid-template-columns: repeat(2, minmax(0, 1fr));
    gap: 12px;
  }
  .charts > :global(:is(:first-child, :last-child:nth-child(even), .wide, .wide + :last-child)) {
    grid-column: span 2;
  }
  summary {
    padding: 10px 18px;
    color: var(--ink);
    font-weight: 620;
  }
  .rows {
    max-height: 520px;
    margin: 0 8px 8px;
    overflow: auto;
  }
  td button {
    min-height: 20px;
    padding: 0 6px;
    color: var(--accent);
    font-size: 12px;
  }
  td button :global(svg.lucide) {
    width: 11px;
  }
  details .small {
    margin: 0 18px 10px;
  }
  img {
    display: block;
    width: 760px;
    max-width: calc(100% - 36px);
    margin: 0 auto 16px;
    border-radius: 8px;
  }
  .note {
    color: var(--muted);
    font-size: 13px;
  }
</style>
