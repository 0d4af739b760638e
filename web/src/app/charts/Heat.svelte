<!-- Win rates in a grid: darker all the way from none to all, and each with its figure. -->
<script lang="ts">
  import { scaleLinear } from "d3-scale";
  import type { Chart } from "../types";
  import { opening } from "../words";
  import { distinct, type Hover } from "./scales";

  const { chart, hover }: { chart: Chart; hover: Hover } = $props();
  const colour = scaleLinear([0, 0.25, 0.5, 0.75, 1], ["#fff3dc", "#f3c583", "#b4b4b0", "#3f76ab", "#0a3563"]);
  const [downs, acrosses] = $derived([distinct(chart.marks, "series"), distinct(chart.marks, "label")]);
</script>

<div class="heat" style:grid-template-columns="max-content repeat({acrosses.length}, minmax(44px, 110px))">
  <span class="small">{chart.down} ↓ {chart.along} →</span>
  {#each acrosses as name (name)}<span class="top" title={name}>{opening(name)}</span>{/each}
  {#each downs as name, row (name)}<span class="left clipped" title={name} style:grid-area="{row + 2} / 1">
      {opening(name)}
    </span>{/each}
  {#each chart.marks as mark, place (place)}
    <div
      {...hover(mark)}
      style:grid-area="{downs.indexOf(mark.series) + 2} / {acrosses.indexOf(mark.label) + 2}"
      style:background={colour(mark.value)}
      style:color={mark.value > 0.68 ? "#fff" : "#14171c"}
    >
      {mark.value > 0.995 && mark.value < 1
        ? ">99"
        : mark.value > 0 && mark.value < 0.005
          ? "<1"
          : Math.round(100 * mark.value)}%
    </div>
  {/each}
</div>

<style>
  .heat {
    display: grid;
    align-items: center;
    gap: 3px;
    max-height: 640px;
    padding: 3px;
    overflow: auto;
    font-size: 12.5px;
  }
  .top {
    align-self: end;
    font-size: 12px;
    line-height: 1.15;
    text-align: center;
    overflow-wrap: anywhere;
  }
  .left {
    max-width: 200px;
    padding-right: 8px;
    text-align: right;
  }
  .heat div {
    padding: 9px 0;
    border-radius: 5px;
    font-weight: 600;
    font-variant-numeric: tabular-nums;
    text-align: center;
  }
  .heat div:hover {
    outline: 2px solid var(--ink);
  }
</style>
