<!-- The game in play. Each choice is a button, and where it is a figure or a place, a mark on the map too. -->
<script lang="ts">
  import { Undo2 } from "../icons";
  import { onMount, tick, untrack } from "svelte";
  import { svg } from "../../player/dom";
  import { Player } from "../../player/player";
  import type { Game, Sitting } from "../types";
  import { opening } from "../words";
  import type { Choice, Seat } from "./seat.svelte";

  const { game, seat, sitting }: { game: Game; seat: Seat; sitting: Sitting } = $props();
  const { question } = $derived(sitting);
  const places = $derived(question?.options.filter((it) => it.at) ?? []);
  let host: HTMLElement;
  let panel: HTMLElement;
  let player: Player | undefined;

  onMount(() => () => player?.pause());

  $effect(() => {
    const { replay } = sitting;
    untrack(() => {
      const frames = replay.fights[0]?.frames.length ?? 0;
      const from = Math.min(player?.frame ?? frames, frames);
      player ??= Object.assign(new Player(host), { onshow: markChoices });
      player.load(replay, from);
      if (!player.isAtEnd) player.play(Math.max(2, (frames - from) / 4));
    });
  });

  async function choose(choice: Choice) {
    const hadFocus = panel.contains(document.activeElement);
    await seat.choose(choice);
    await tick();
    if (hadFocus && !panel.contains(document.activeElement)) panel.querySelector("button")?.focus();
  }

  /** Only on the last frame, which is how things stand. */
  function markChoices() {
    if (!player) return;
    const { board } = player;
    const ring = ([cx, cy]: number[], r: number, kind: string) =>
      svg("circle", { cx: cx ?? 0, cy: cy ?? 0, r, class: kind });
    board.overlay.replaceChildren();
    if (!question || !player.isAtEnd) return;
    const actor = board.spot(question.piece ?? -1);
    if (actor && question.anywhereWithin) {
      const [width, height] = [
        board.table.scenery.width * board.table.scale,
        board.table.scenery.height * board.table.scale,
      ];
      const anywhere = svg("rect", { width, height, class: "anywhere" });
      anywhere.onclick = (event) => choose(board.table.under(event));
      board.overlay.append(ring(actor.at, question.anywhereWithin * board.table.scale, "range"), anywhere);
    }
    if (actor) board.overlay.append(ring(actor.at, actor.radius + 9, "actor"));
    for (const { number, label, piece, at } of question.options) {
      const spot = at
        ? { at: board.table.place(at), radius: Math.min(10, 0.25 * board.table.scale) }
        : board.spot(piece ?? -1);
      if (!spot) continue;
      const mark = ring(spot.at, spot.radius + (at ? 4 : 8), "choice");
      mark.append(svg("title", {}, [label]));
      mark.onclick = () => choose(number);
      board.overlay.append(mark);
    }
  }
</script>

<div class="player" bind:this={host}>
  <section
    {@attach (it) => void (it.slot = "aside")}
    class="stack"
    aria-label="Your choice"
    aria-busy={seat.isBusy}
    bind:this={panel}
  >
    <h3 aria-live="polite">{opening(question?.words ?? sitting.outcome ?? "")}</h3>
    {#if question}
      {#if question.anywhereWithin || places.length}<p class="small">Click a place on the map, or choose here.</p>{/if}
      <div class="options">
        {#each question.options.filter((it) => !it.at) as { number, label, ability }, place (place)}
          <button onclick={() => choose(number)} title={game.abilities.find((it) => it.key === ability)?.sentence}>
            {opening(label)}
          </button>
        {/each}
        {#if places.length}
          <form
            class="row"
            onsubmit={(event) => (
              event.preventDefault(),
              choose(Number(new FormData(event.currentTarget).get("place")))
            )}
          >
            <select name="place" aria-label="Place">
              {#each places as { number, label } (number)}<option value={number}>{label}</option>{/each}
            </select>
            <button>Go</button>
          </form>
        {/if}
      </div>
    {/if}
    <div class="row small others">
      {#if question}
        {seat.isBusy ? "Thinking…" : "Play for me:"}
        <button class="quiet" onclick={() => choose("choice")}>this</button>
        <button class="quiet" onclick={() => choose("round")}>the round</button>
        <button class="quiet" onclick={() => choose("game")}>the rest</button>
      {:else}Scrub back through it, or start again.{/if}
      <span class="grow"></span>
      <button
        class="icon"
        aria-label="Take back"
        title="Take back"
        disabled={!sitting.canTakeBack}
        onclick={() => choose("back")}
      >
        <Undo2 />
      </button>
    </div>
  </section>
</div>

<style>
  .player {
    flex: 1 0 420px;
    height: 0;
  }
  section {
    flex: none;
    gap: 8px;
    padding: 14px 14px 6px;
    border-bottom: 1px solid var(--line);
    background: var(--tint);
  }
  h3 {
    font:
      560 17px/1.3 Fraunces,
      serif;
  }
  .options {
    display: flex;
    flex-wrap: wrap;
    gap: 6px;
    max-height: 230px;
    margin: -3px;
    padding: 3px;
    overflow: auto;
  }
  .options button,
  .options select {
    flex: 0 1 auto;
    min-height: 28px;
    padding: 0 9px;
    font-size: 12.5px;
  }
  .others {
    gap: 0;
  }
  .others .quiet {
    min-height: 24px;
    padding: 0 6px;
    color: var(--accent);
    font-size: 12px;
  }
</style>
