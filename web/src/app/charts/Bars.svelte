<script lang="ts">
  import { sideColours } from "../../player/sides";
  import type { Chart, Mark } from "../types";
  import { opening } from "../words";
  import { valueScale, type Hover } from "./scales";

  const { chart, hover }: { chart: Chart; hover: Hover } = $props();
  const { scale, ticks } = $derived(valueScale(chart, [0, 100]));
  const colours = $derived(sideColours(chart.marks.filter((it) => it.side !== -1).map((it) => it.label)));

  const between = (one: number, other: number) =>
    `left: ${scale(Math.min(one, other))}%; width: ${Math.abs(scale(other) - scale(one))}%`;
  const colourOf = ({ side, value }: Mark) =>
    side == null ? (value < 0 ? "var(--second)" : "var(--first)") : (colours[side] ?? "var(--edge)");
</script>

<div class="bars">
  {#each chart.marks as mark, place (place)}
    <div class="line" {...hover(mark)}>
      <span class="label">{opening(mark.label)}</span>
      <span class="track">
        {#each ticks as { at, isMain } (at)}<i class={["tick", { isMain }]} style:left="{at}%"></i>{/each}
        <i class="bar" style="{between(0, mark.value)}; background: {colourOf(mark)}"></i>
        {#if mark.band}<i
            class="band"
            style={between(mark.band[0] ?? 0, Math.min(mark.band[1] ?? 1, scale.invert(100)))}
          ></i>{/if}
        {#if scale(mark.high) - scale(mark.low) > 0.5}<i class="whisker" style={between(mark.low, mark.high)}></i>{/if}
        {#if mark.against != null}<i class="against" style:left="{scale(mark.against)}%"></i>{/if}
      </span>
      <b>{mark.brief}</b>
    </div>
  {/each}
  <div class="line small" aria-hidden="true">
    <span>
      {chart.marks.some((it) => it.against != null)
        ? `◇ ${chart.against} now`
        : chart.marks.some((it) => it.band)
          ? "▯ target"
          : chart.kind === "points"
            ? "points of win rate"
            : ""}
    </span>
    <span class="track">
      {#each ticks as { at, words } (at)}<span style:left="{at}%">{words}</span>{/each}
    </span>
  </div>
</div>

<style>
  .bars {
    display: grid;
    grid-template-columns: fit-content(38%) minmax(0, 1fr) auto;
    column-gap: 14px;
    margin: 0 -6px;
    font-size: 13px;
  }
  .line {
    display: grid;
    grid-column: span 3;
    grid-template-columns: subgrid;
    align-items: center;
    min-height: 28px;
    padding: 0 6px;
    border-radius: 6px;
  }
  .line:not(.small):hover {
    background: var(--sunk);
  }
  .label {
    padding: 2px 0;
    line-height: 1.25;
  }
  b {
    font-variant-numeric: tabular-nums;
    text-align: right;
  }
  .track {
    position: relative;
    align-self: stretch;
  }
  i {
    position: absolute;
    top: 50%;
    translate: 0 -50%;
  }
  .tick {
    height: 100%;
    border-left: 1px solid var(--line);
  }
  .tick.isMain {
    border-left: 1px dashed var(--muted);
  }
  .bar {
    height: 16px;
    border-radius: 4px;
  }
  .band {
    height: 24px;
    border: 1.5px solid var(--ink);
    border-radius: 4px;
  }
  .whisker {
    height: 8px;
    border-inline: 1.5px solid var(--ink);
    background: linear-gradient(var(--ink) 0 0) center / 100% 1.5px no-repeat;
  }
  .against {
    width: 11px;
    height: 11px;
    border: 2px solid var(--ink);
    background: var(--paper);
    rotate: 45deg;
    translate: -50% -50%;
  }
  .track span {
    position: absolute;
    top: 4px;
    font-size: 11px;
    translate: -50%;
  }
</style>
