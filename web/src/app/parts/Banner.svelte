<!-- A mistake or a warning, beside what it is about. -->
<script lang="ts">
  import { CircleAlert, TriangleAlert } from "../icons";
  import type { Snippet } from "svelte";
  import type { Trouble } from "../types";
  import { opening } from "../words";

  const { trouble, mild = false, children }: { trouble: Trouble; mild?: boolean; children?: Snippet } = $props();
</script>

<div class={["banner", { mild }]} role={mild ? "status" : "alert"}>
  {#if mild}<TriangleAlert />{:else}<CircleAlert />{/if}
  <p class="grow">
    <b>{opening(trouble.cause).replace(/[.?]?$/, (end) => end || ".")}</b>
    {trouble.fix}
    {#if trouble.where}<span class="small">{trouble.where}</span>{/if}
  </p>
  {@render children?.()}
</div>

<style>
  .banner {
    --tone: var(--bad);
    display: flex;
    align-items: center;
    gap: 10px;
    padding: 9px 12px;
    border: 1px solid color-mix(in srgb, var(--tone) 35%, var(--paper));
    border-radius: 10px;
    background: color-mix(in srgb, var(--tone) 8%, var(--paper));
    font-size: 13px;
  }
  .mild {
    --tone: var(--warn);
  }
  .banner > :global(svg) {
    color: var(--tone);
  }
  .small {
    display: block;
  }
</style>
