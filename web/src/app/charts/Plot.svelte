<!-- Columns, or lines with their intervals, along labels that are in order. -->
<script lang="ts">
  import { outline, sideColours } from "../../player/sides";
  import SideMark from "../parts/SideMark.svelte";
  import type { Chart, Mark } from "../types";
  import { opening } from "../words";
  import { distinct, valueScale, type Hover } from "./scales";

  const { chart, hover }: { chart: Chart; hover: Hover } = $props();
  const [LEFT, TOP, BOTTOM, HEIGHT] = [42, 8, 170, 206];
  let width = $state(400);

  const { scale, ticks } = $derived(valueScale(chart, [BOTTOM, TOP]));
  const series = $derived(distinct(chart.marks, "series"));
  const colours = $derived(series.length > 1 ? sideColours(series) : ["var(--first)"]);
  const labels = $derived(distinct(chart.marks, "label"));
  const numbers = $derived(labels.map((it) => Number(it.replaceAll(",", ""))));
  /** Numbers stand as far apart as they are, and anything else evenly. */
  const places = $derived(numbers.every(Number.isFinite) ? numbers : labels.map((_, place) => place));
  const inOrder = $derived(labels.every((it) => /\d/.test(it)));
  const gap = $derived(
    Math.min(
      ...places.toSorted((a, b) => a - b).map((it, place, all) => (all[place + 1] ?? Infinity) - it),
      1 + Math.max(...places) - Math.min(...places),
    ),
  );
  const unit = $derived((width - LEFT) / (Math.max(...places) - Math.min(...places) + gap));
  const across = $derived(
    new Map(
      labels.map((label, place) => [label, LEFT + ((places[place] ?? 0) - Math.min(...places) + gap / 2) * unit]),
    ),
  );
  const every = $derived(
    Math.ceil((Math.max(...labels.map((it) => it.length)) * 7 + 12) / ((width - LEFT) / labels.length)),
  );

  const x = (mark: Mark) => across.get(mark.label) ?? 0;
  const through = (marks: Mark[], part: "value" | "low" | "high") => marks.map((it) => `${x(it)},${scale(it[part])}`);
</script>

<div bind:clientWidth={width}>
  <svg {width} height={HEIGHT}>
    {#each ticks as { at, words, isMain } (at)}
      <path class={["tick", { isMain }]} d="M{LEFT} {at}H{width}" /><text x={LEFT - 8} y={at + 4} text-anchor="end">
        {words}
      </text>
    {/each}
    {#each labels.filter((_, place) => place % every === 0) as label (label)}<text
        x={across.get(label)}
        y={BOTTOM + 17}
        text-anchor="middle"
      >
        {label}
      </text>{/each}
    <text x={(LEFT + width) / 2} y={HEIGHT - 2} text-anchor="middle">{chart.along}</text>
    {#each series as name, number (name)}
      {const marks = $derived(chart.marks.filter((it) => it.series === name).toSorted((a, b) => x(a) - x(b)))}
      {const half = $derived(Math.max(0.5, Math.min(24, 0.42 * gap * unit)))}
      <g style:color={colours[number]}>
        {#if chart.form === "lines" && inOrder}
          <polygon
            class="interval"
            points={[...through(marks, "low"), ...through(marks, "high").reverse()].join(" ")}
          />
          <polyline points={through(marks, "value").join(" ")} />
        {/if}
        {#each marks as mark, place (place)}
          <g class="mark" {...hover(mark)}>
            {#if series.length > 1}<circle class="reach" cx={x(mark)} cy={scale(mark.value)} r="12" />
            {:else}<rect
                class="reach"
                x={x(mark) - (gap * unit) / 2}
                y={TOP}
                width={gap * unit}
                height={BOTTOM - TOP}
              />{/if}
            {#if chart.form === "columns"}
              <rect
                x={x(mark) - half}
                y={scale(mark.value)}
                width={2 * half}
                height={BOTTOM - scale(mark.value)}
                rx={Math.min(3, half / 2)}
              />
            {:else}
              <path
                transform="translate({x(mark)} {scale(mark.value)})"
                d={outline(number, marks.length > 40 ? 2.5 : 4.5)}
              />
            {/if}
            {#if (chart.form === "columns" || !inOrder) && half > 3}<path
                class="whisker"
                d="M{x(mark)} {scale(mark.low)}V{scale(mark.high)}"
              />{/if}
          </g>
        {/each}
      </g>
    {/each}
  </svg>
</div>
{#if series.length > 1}
  <ul class="row wrap small">
    {#each series as name, side (name)}<li class="row"><SideMark sides={series} {side} />{opening(name)}</li>{/each}
  </ul>
{/if}

<style>
  svg {
    display: block;
    overflow: visible;
  }
  text {
    fill: var(--muted);
    font-size: 11px;
  }
  .tick {
    stroke: var(--line);
  }
  .tick.isMain {
    stroke: var(--muted);
    stroke-dasharray: 3 3;
  }
  polyline {
    fill: none;
    stroke: currentColor;
    stroke-width: 2.5;
    stroke-linejoin: round;
  }
  .interval {
    fill: currentColor;
    opacity: 0.2;
  }
  .mark {
    fill: currentColor;
  }
  .reach {
    fill: var(--ink);
    opacity: 0;
  }
  .mark:hover .reach {
    opacity: 0.06;
  }
  .whisker {
    stroke: var(--ink);
    stroke-width: 1.5;
  }
  ul {
    justify-content: center;
    gap: 4px 14px;
  }
</style>
