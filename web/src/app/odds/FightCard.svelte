<script lang="ts">
  import { ArrowDown, ArrowUp, Check, CircleDashed, Equal, Pencil, Play, X } from "../icons";
  import { sideColours } from "../../player/sides";
  import { useJobs } from "../asking/jobs.svelte";
  import Banner from "../parts/Banner.svelte";
  import { chosenFor } from "../parts/fights";
  import SideMark from "../parts/SideMark.svelte";
  import type { Fight, Odds, Trouble } from "../types";
  import { counted, opening, spoken } from "../words";

  interface Props {
    fight: Fight;
    odds?: Odds;
    mistake?: Trouble;
    isCurrent: boolean;
    isPinned: boolean;
    onedit: () => void;
  }
  const { fight, odds, mistake, isCurrent, isPinned, onedit }: Props = $props();

  const VERDICTS = { met: Check, missed: X, undecided: CircleDashed };
  const jobs = useJobs();
  const names = $derived(odds?.sides.map((side) => side.name) ?? []);
  const colours = $derived(sideColours(names));
  const band = $derived(odds?.bands.find((it) => it.measure === "win"));
  const watch = (winner: string) => jobs.watch({ ...chosenFor(fight), winner });
</script>

<article class="card" aria-label={fight.name} aria-busy={!isCurrent || (odds && !odds.isFinal)}>
  <header class="row">
    <h3 class="grow clipped" title={fight.name}>{opening(fight.name)}</h3>
    {#if !isCurrent && (odds || mistake)}<span class="small">out of date</span>{/if}
    <button class="icon" aria-label="Change this fight" title="Change this fight" onclick={onedit}><Pencil /></button>
  </header>
  {#if mistake}
    <div class={{ "out-of-date": !isCurrent }}><Banner trouble={mistake} /></div>
  {:else if odds}
    {const { change, draw } = $derived(odds)}
    <div class={["figures", { "out-of-date": !isCurrent }]} inert={!isCurrent}>
      <div class="bar" aria-hidden="true">
        {#each odds.sides as side, place (place)}
          <i style:flex-grow={side.value} style:background={colours[place]} style:order={2 * place}></i>
        {/each}
        <i class="draw" style:flex-grow={draw.value} style:order="1"></i>
        {#if band}<u style:left="{100 * (band.low ?? 0)}%" style:right="{100 - 100 * (band.high ?? 1)}%"></u>{/if}
      </div>
      {#each odds.sides as side, place (place)}
        <button
          class="side"
          title="Watch a game won by {side.name}"
          disabled={!side.value}
          onclick={() => watch("abcdef".charAt(place))}
        >
          <SideMark sides={names} side={place} />
          <span class="grow clipped">{opening(side.name)}</span>
          <Play />
          <strong>{side.text}</strong><small>{side.interval}</small>
        </button>
      {/each}
      {#if draw.value}
        <button class="side muted" title="Watch a game that is drawn" onclick={() => watch("draw")}>
          <i class="draw"></i><span class="grow">A draw</span><Play /><b>{draw.text}</b><small>{draw.interval}</small>
        </button>
      {/if}
      {#if change}
        <p class={["change row", { real: change.isReal }]} data-testid="change">
          {#if !change.isReal}<Equal />{:else if change.value > 0}<ArrowUp />{:else}<ArrowDown />{/if}
          <span>
            {#if change.isReal}<b>{change.text}</b> {change.interval} percentage points for {names[0]}{:else}No clear
              change: {change.text}
              {change.interval} percentage points{/if}
          </span>
        </p>
      {:else if isCurrent && !isPinned}
        <p class="change">Pin this version to see how edits move this fight.</p>
      {/if}
      {#each odds.bands as { measure, words, verdict } (measure)}
        {const Icon = $derived(VERDICTS[verdict])}
        <p class="target row {verdict}">
          <Icon /><span class="grow">
            <b>{verdict === "undecided" ? "Too close to call" : `Target ${verdict}`}:</b>
            {measure === "win" ? "wins" : spoken(measure)}
            {words}
          </span>
          {#if verdict === "missed" && fight.key}<button
              class="quiet"
              onclick={() => jobs.ask("tune", chosenFor(fight))}
            >
              Fix it
            </button>{/if}
        </p>
      {/each}
      <p class="small row">
        <span class="grow">
          {counted(odds.games, "game")}{odds.isFinal ? "" : " so far"} · {odds.rounds.text}
          {odds.rounds.interval} rounds
        </span><button class="quiet" onclick={() => jobs.ask("weights", chosenFor(fight))}>Why?</button>
      </p>
    </div>
  {:else}
    <div class="bar"><i class="draw" style:flex-grow="1"></i></div>
    <p class="small">Setting up the fight…</p>
  {/if}
</article>

<style>
  article {
    padding: 6px 14px 10px;
  }
  header button {
    margin-right: -8px;
  }
  header button :global(svg.lucide) {
    width: 14px;
  }
  .figures {
    display: flex;
    flex-direction: column;
    gap: 1px;
  }
  .bar {
    position: relative;
    display: flex;
    height: 10px;
    margin: 5px 0 9px;
  }
  .bar i {
    border-radius: 3px;
    outline: 1px solid var(--paper);
    transition: flex-grow 0.2s;
  }
  .draw {
    background: repeating-linear-gradient(135deg, var(--edge) 0 2px, var(--sunk) 2px 5px);
  }
  .bar u {
    position: absolute;
    inset-block: -4px;
    border: 1.5px solid var(--ink);
    border-radius: 4px;
  }
  .side {
    gap: 7px;
    min-height: 26px;
    margin: 0 -6px;
    padding: 0 6px;
    border: 0;
    background: none;
    font-weight: 450;
    text-align: left;
  }
  .side:disabled {
    opacity: 1;
  }
  .side .draw {
    width: 12px;
    height: 12px;
    margin: 1px;
    border-radius: 3px;
  }
  .side :global(svg.lucide) {
    width: 11px;
    color: var(--muted);
  }
  .side:is(:hover, :focus-visible) :global(svg.lucide) {
    color: var(--accent);
    fill: currentColor;
  }
  .side:disabled :global(svg.lucide) {
    display: none;
  }
  strong,
  .side b {
    min-width: 48px;
    font-variant-numeric: tabular-nums;
    text-align: right;
  }
  strong {
    font-size: 16px;
    font-weight: 660;
    letter-spacing: -0.01em;
  }
  small {
    min-width: 26px;
    color: var(--muted);
    font-size: 11px;
  }
  .change,
  .target {
    gap: 6px;
    color: var(--muted);
    font-size: 12px;
  }
  .change {
    margin: 3px -6px;
    padding: 4px 6px;
    border-radius: 7px;
  }
  .change.real {
    background: var(--tint);
    color: var(--ink);
    font-size: 13px;
  }
  .target {
    margin-top: 2px;
  }
  p button {
    min-height: 20px;
    margin-right: -6px;
    padding: 0 6px;
    color: var(--accent);
    font-size: 12px;
    font-weight: 650;
  }
  .met :global(svg),
  .met b {
    color: var(--accent);
  }
  .missed :global(svg),
  .missed b {
    color: var(--bad);
  }
  p.small {
    margin-top: 2px;
    font-size: 11.5px;
    font-variant-numeric: tabular-nums;
  }
</style>
