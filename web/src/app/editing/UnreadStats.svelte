<!-- Why an edit to some stats moves no odds. A game made from a sheet starts with many such stats. -->
<script lang="ts">
  import type { Snippet } from "svelte";
  import Banner from "../parts/Banner.svelte";

  const { stats, children }: { stats: string[]; children?: Snippet } = $props();
  const MOST_NAMED = 6;
  const named = $derived(
    stats.length > MOST_NAMED ? [...stats.slice(0, MOST_NAMED - 1), `${stats.length - MOST_NAMED + 1} more`] : stats,
  );
  const listed = $derived(new Intl.ListFormat("en-GB", { type: "disjunction" }).format(named));
</script>

{#if stats.length}
  <Banner
    mild
    trouble={{ cause: `No rule reads ${listed} yet`, fix: "A stat changes the odds only when a rule uses it." }}
    {children}
  />
{/if}
