<script lang="ts">
  import type { Trouble } from "../types";
  import { counted } from "../words";
  import Banner from "./Banner.svelte";

  const { warnings }: { warnings: Trouble[] } = $props();
</script>

{#if warnings.length}
  <details>
    <summary>{counted(warnings.length, "warning")}</summary>
    <div class="stack">
      {#each warnings as trouble, place (place)}<Banner {trouble} mild />{/each}
    </div>
  </details>
{/if}

<style>
  summary {
    color: var(--warn);
  }
  .stack {
    gap: 8px;
    margin-top: 8px;
  }
</style>
