<script lang="ts">
  import type { Snippet } from "svelte";
  import FightPicker from "../parts/FightPicker.svelte";
  import type { Game } from "../types";
  import type { Job } from "./jobs.svelte";
  import Option from "./Option.svelte";
  import { fightsOf, optionsOf } from "./questions";
  import Vary from "./Vary.svelte";

  interface Props {
    job: Job;
    game: Game;
    action: string;
    run?: () => void;
    terse?: boolean;
    children?: Snippet;
  }
  const { job, game, action, run = () => job.run(), terse = false, children }: Props = $props();

  const { form, values } = $derived(job);
  const takes = $derived(fightsOf(form));
  const seldom = $derived(optionsOf(form, true, game));
  const given = $derived(seldom.filter((it) => [values[it.name]].flat().some(Boolean)).length);
  const sides = $derived(
    game.fights.find((it) => it.key && it.key === values.first)?.sides.join(" + ") ??
      `${values.first} + ${values.second}`,
  );
  let isOpen = $state(false);
</script>

<form class="card padded stack" onsubmit={(event) => (event.preventDefault(), run())}>
  <div class="top">
    <div class="row wrap grow">
      {#if takes && !values.factions}
        <FightPicker
          {game}
          {...takes}
          onchange={() => form.name === "sweep" && (values.vary = [])}
          bind:first={() => String(values.first), (it) => (values.first = it)}
          bind:second={() => String(values.second), (it) => (values.second = it)}
        />
      {/if}
      {#each optionsOf(form, false, game) as field (field.name)}
        {#if form.name === "sweep" && field.name === "vary"}
          <Vary {game} {sides} bind:varied={() => values.vary as string[], (it) => (values.vary = it)} />
        {:else}
          <div class="option {field.kind}"><Option {field} {game} {terse} bind:value={values[field.name]} /></div>
        {/if}
      {/each}
      {@render children?.()}
    </div>
    <div class="go">
      {#if job.isBusy}<button type="button" onclick={() => job.stop()}>Stop</button>{:else}<button class="main">
          {action}
        </button>{/if}
      {#if seldom.length}
        <button type="button" class="quiet small" aria-expanded={isOpen} onclick={() => (isOpen = !isOpen)}>
          {isOpen ? "Fewer" : "More"} options{given ? ` (${given})` : ""}
        </button>
      {/if}
    </div>
  </div>
  {#if isOpen}
    <div class="fields">
      {#each seldom as field (field.name)}<Option {field} {game} bind:value={values[field.name]} />{/each}
    </div>
  {/if}
</form>

<style>
  form {
    padding-block: 12px;
  }
  .top {
    display: flex;
    gap: 16px;
  }
  .wrap {
    align-items: start;
    gap: 10px 16px;
  }
  .wrap:not(:has(*)) {
    display: none;
  }
  .option {
    width: 196px;
  }
  .option.flag {
    width: auto;
    padding-top: 22px;
  }
  .go {
    display: flex;
    flex-direction: column;
    justify-content: start;
    gap: 2px;
    width: 124px;
  }
  .top:not(:has(.wrap *)) .go {
    flex-direction: row;
    width: auto;
  }
  .go > :first-child {
    min-width: 100px;
    min-height: 36px;
    font-size: 14px;
  }
  .go .quiet {
    min-height: 22px;
    padding: 0 8px;
    color: var(--muted);
    font-size: 12px;
  }
  .fields {
    padding-top: 14px;
    border-top: 1px solid var(--line);
  }
</style>
