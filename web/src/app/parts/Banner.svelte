<!-- A mistake, a warning or good news, beside what it is about. -->
<script lang="ts">
  import { Check, CircleAlert, TriangleAlert } from "../icons";
  import type { Snippet } from "svelte";
  import type { Trouble } from "../types";
  import { opening } from "../words";

  interface Props {
    trouble: Trouble;
    mild?: boolean;
    good?: boolean;
    children?: Snippet;
  }
  const { trouble, mild = false, good = false, children }: Props = $props();
</script>

<div class={["banner", { mild, good }]} role={mild || good ? "status" : "alert"}>
  {#if good}<Check />{:else if mild}<TriangleAlert />{:else}<CircleAlert />{/if}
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
  .good {
    --tone: var(--accent);
  }
  .banner > :global(svg) {
    color: var(--tone);
  }
  .small {
    display: block;
  }
</style>
