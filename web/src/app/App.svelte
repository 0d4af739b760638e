<script lang="ts">
  import { call, troubleOf } from "./api";
  import Notice from "./parts/Notice.svelte";
  import { place } from "./place.svelte";
  import Start from "./starting/Start.svelte";
  import Studio from "./Studio.svelte";
  import type { Catalogue } from "./types";

  const catalogue = call<Catalogue>("catalogue");
</script>

{#await catalogue}
  <Notice busy title="Opening the studio" />
{:then catalogue}
  {#if place.file}
    {#key place.file}<Studio file={place.file} {catalogue} />{/key}
  {:else}
    <Start />
  {/if}
{:catch error}
  <Notice trouble={troubleOf(error)} />
{/await}
