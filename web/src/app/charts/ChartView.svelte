<!-- Any chart, with the figures of whichever mark is under the pointer or has the focus. Arrow keys go from mark to mark. -->
<script lang="ts">
  import type { Chart, Mark, Values } from "../types";
  import { counted, opening } from "../words";
  import Bars from "./Bars.svelte";
  import Heat from "./Heat.svelte";
  import Plot from "./Plot.svelte";
  import type { Hover } from "./scales";

  const { chart, watch }: { chart: Chart; watch?: (wanted: Values) => void } = $props();
  let figure: HTMLElement;
  let tip = $state.raw<{ mark: Mark; x: number; y: number }>();

  const nameOf = (mark: Mark) =>
    [mark.series, chart.form === "bars" ? mark.label : `${chart.along} ${mark.label}`].filter(Boolean).join(", ");

  function show(mark: Mark, event: Event) {
    const [box, whole] = [(event.currentTarget as Element).getBoundingClientRect(), figure.getBoundingClientRect()];
    const x = (event instanceof PointerEvent ? event.clientX : box.left + box.width / 2) - whole.left;
    tip = {
      mark,
      x: Math.max(110, Math.min(x, whole.width - 110)),
      y: (event instanceof PointerEvent ? event.clientY - 8 : box.top) - whole.top,
    };
  }

  const hover: Hover = (mark) => {
    const open = () => mark.watch && watch?.(mark.watch);
    return {
      role: mark.watch && watch ? "button" : "img",
      tabindex: mark === chart.marks[0] ? 0 : -1,
      "data-mark": "",
      "aria-label": `${nameOf(mark)}: ${mark.text}`,
      onpointermove: (event: Event) => show(mark, event),
      onfocus: (event: Event) => show(mark, event),
      onpointerleave: () => (tip = undefined),
      onblur: () => (tip = undefined),
      onclick: open,
      onkeydown: (event: KeyboardEvent) => {
        const way = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 }[event.key];
        const marks = [...figure.querySelectorAll<HTMLElement>("[data-mark]")];
        if (way) marks[marks.indexOf(event.currentTarget as HTMLElement) + way]?.focus();
        if (way) event.preventDefault();
        if (event.key === "Enter") open();
      },
    };
  };
</script>

<figure class={["card padded stack", { wide: chart.form === "heat" }]} bind:this={figure}>
  <figcaption class="row">
    <h3 class="grow">{opening(chart.title)}</h3>
    {#if watch && chart.marks.some((it) => it.watch)}<span class="small">Click to watch such a game</span>{/if}
  </figcaption>
  {#if chart.form === "bars"}<Bars {chart} {hover} />{:else if chart.form === "heat"}<Heat
      {chart}
      {hover}
    />{:else}<Plot {chart} {hover} />{/if}
  {#if chart.leftOut}<p class="small">{chart.leftOut} more are in the table.</p>{/if}
  {#if tip}
    <div class="tip" role="tooltip" style:left="{tip.x}px" style:top="{tip.y}px">
      <span>{opening(nameOf(tip.mark))}</span>
      <b>{tip.mark.text}{chart.kind === "points" ? " points" : ""}</b>
      {#if tip.mark.against != null}<span>{opening(chart.against)} now: {tip.mark.against}</span>{/if}
      {#if tip.mark.games}<span>{counted(tip.mark.games, "game")}</span>{/if}
    </div>
  {/if}
</figure>

<style>
  figure {
    position: relative;
  }
  figure :global([role="button"]) {
    cursor: pointer;
  }
  .tip {
    position: absolute;
    z-index: 3;
    display: flex;
    flex-direction: column;
    width: max-content;
    max-width: 260px;
    padding: 7px 11px;
    border-radius: 8px;
    background: var(--ink);
    color: var(--paper);
    font-size: 12px;
    translate: -50% calc(-100% - 6px);
    pointer-events: none;
  }
  .tip b {
    font-size: 15px;
  }
</style>
