<script lang="ts">
  import { Pin, Plus } from "../icons";
  import { untrack } from "svelte";
  import Warnings from "../parts/Warnings.svelte";
  import { useSession } from "../session.svelte";
  import type { Fight, Game } from "../types";
  import FightCard from "./FightCard.svelte";
  import FightDialog from "./FightDialog.svelte";
  import type { LiveOdds } from "./live.svelte";

  /** As in `live.py`. */
  const MOST_FIGHTS = 30;

  const { game, odds, mapFirst = "" }: { game: Game; odds: LiveOdds; mapFirst?: string } = $props();
  const session = useSession();
  const wanted = $derived(odds.wanted);
  const isPinned = $derived(session.state?.pinned === session.state?.version);
  const fights = $derived(
    game.fights.slice(0, MOST_FIGHTS).toSorted((a, b) => +(b.scenario === mapFirst) - +(a.scenario === mapFirst)),
  );
  let editing = $state.raw<{ fight?: Fight }>();

  $effect(() => {
    const of = wanted;
    return untrack(() => odds.follow(of, mapFirst));
  });
</script>

<aside aria-label="Who wins">
  <header class="row">
    <h2 class="grow">Who wins</h2>
    <button
      aria-pressed={isPinned}
      disabled={!!session.state?.mistake}
      title="Later changes are measured from the pinned version"
      onclick={() => session.pin()}
    >
      <Pin />{isPinned ? "Pinned" : "Pin this version"}
    </button>
  </header>
  <p class="small">
    {#if session.state?.mistake}These are out of date until the mistake is mended.
    {:else if isPinned}Change anything, and see how far the odds move.
    {:else}Changes are from the pinned version, on the same dice.{/if}
  </p>
  <div class="fights stack">
    {#each fights as fight (fight.id)}
      <FightCard {fight} {isPinned} {...odds.of(fight.id)} onedit={() => (editing = { fight })} />
    {/each}
    {#if game.fights.length > MOST_FIGHTS}<p class="small">
        These are the first {MOST_FIGHTS} fights. For the rest, use Ask.
      </p>{/if}
    {#if fights.some((it) => !it.key && !it.scenario)}<p class="small">
        These are examples. The first fight or map that you add takes their place.
      </p>{/if}
    <Warnings warnings={odds.warnings} />
    <button class="add" disabled={!!session.state?.mistake} onclick={() => (editing = {})}><Plus />Add a fight</button>
  </div>
</aside>
{#if editing}<FightDialog {game} fight={editing.fight} onclose={() => (editing = undefined)} />{/if}

<style>
  aside {
    display: flex;
    flex: none;
    flex-direction: column;
    gap: 6px;
    width: 348px;
    padding-top: 18px;
  }
  header,
  aside > p {
    padding: 0 20px 0 2px;
  }
  .fights {
    gap: 10px;
    padding: 6px 20px 20px 2px;
    overflow: auto;
  }
  .add {
    min-height: 38px;
    border-style: dashed;
    border-radius: 12px;
    background: none;
    color: var(--muted);
  }
</style>
