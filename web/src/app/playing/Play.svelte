<script lang="ts">
  import { Swords } from "../icons";
  import { untrack } from "svelte";
  import { call } from "../api";
  import { PLAYERS } from "../asking/questions";
  import Banner from "../parts/Banner.svelte";
  import FightPicker from "../parts/FightPicker.svelte";
  import { chosenFor, twoSides } from "../parts/fights";
  import Notice from "../parts/Notice.svelte";
  import { place } from "../place.svelte";
  import { useSession } from "../session.svelte";
  import type { Game } from "../types";
  import { opening, spoken } from "../words";
  import type { Seat } from "./seat.svelte";
  import TableTop from "./TableTop.svelte";

  const { game, seat }: { game: Game; seat: Seat } = $props();
  const session = useSession();
  const { options } = $derived(seat);
  const fights = $derived(game.fights.filter((it) => !game.runs.some((run) => run.key === it.scenario)));
  const isOnAMap = $derived(!options.second && !!fights.find((it) => chosenFor(it).first === options.first)?.scenario);
  let sides = $state.raw(["The first side", "The second side"]);

  untrack(() => {
    const fight = fights.find((it) => it.scenario) ?? fights[0];
    if (!options.first) Object.assign(options, fight ? chosenFor(fight) : twoSides(game));
  });

  $effect(() => {
    const stopper = new AbortController();
    call<string[]>("sides", { ...session.about, first: options.first, second: options.second }, stopper).then(
      (it) => (sides = it),
      () => {},
    );
    return () => stopper.abort();
  });
</script>

<div class="screen">
  <h2 class="unseen">Play</h2>
  {#if game.hasOwnEngine}
    <Notice
      icon={Swords}
      title="This game cannot be played a choice at a time"
      words="Its rules are built in. You can still follow any game of it, roll by roll."
    >
      <a class="button main" href={place.link("watch")}>Watch a game</a>
    </Notice>
  {:else}
    <form class="card row wrap" onsubmit={(event) => (event.preventDefault(), seat.begin())}>
      <FightPicker
        game={{ ...game, fights }}
        bind:first={options.first}
        bind:second={options.second}
        onchange={() => Object.assign(options, { side: 0, tactic: "" })}
      />
      <label class="field">
        <span>You play</span><select bind:value={options.side}>
          {#each sides as name, side (side)}<option value={side}>{opening(name)}</option>{/each}
        </select>
      </label>
      <label class="field">
        <span>Against</span><select bind:value={options.player}>
          {#each session.catalogue.players as it (it)}<option value={it}>{PLAYERS[it] ?? opening(it)}</option>{/each}
        </select>
      </label>
      {#if isOnAMap && options.player === "script"}
        <label class="field">
          <span>Its tactic</span>
          <select bind:value={options.tactic}>
            <option value="">As usual</option>{#each game.tactics as it (it)}<option value={it}>
                {opening(spoken(it))}
              </option>{/each}
          </select>
        </label>
      {/if}
      <span class="grow"></span>
      <button class={{ main: !seat.sitting?.question }} disabled={seat.isBusy}>
        {seat.sitting ? "Start again" : "Start the game"}
      </button>
    </form>
    {#if seat.sitting}
      {#if seat.trouble}<Banner trouble={seat.trouble} />{/if}
      {#if seat.version !== session.state?.version}<Banner
          mild
          trouble={{
            cause: "this is played by the rules as they were when it began",
            fix: "Start again to play by your latest changes.",
          }}
        />{/if}
      {#key seat.sitting.sitting}<TableTop {game} {seat} sitting={seat.sitting} />{/key}
    {:else if seat.isBusy}
      <Notice
        busy
        title="Setting up the table"
        words="An expert or a master first learns your game, which can take a minute."
      />
    {:else}
      <Notice
        icon={Swords}
        trouble={seat.trouble}
        title="Take a side"
        words="Play against the computer, and see every roll. It is the surest way to check that these are your rules. Choose a fight, and press Start the game."
      />
    {/if}
  {/if}
</div>

<style>
  .screen {
    gap: 10px;
    padding-top: 14px;
  }
  form {
    align-items: start;
    gap: 10px 16px;
    padding: 12px 18px;
  }
  form button {
    align-self: center;
    min-height: 36px;
    font-size: 14px;
  }
  select {
    max-width: 220px;
  }
</style>
