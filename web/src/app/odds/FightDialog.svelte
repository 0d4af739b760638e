<!-- One of the game file's matchups: a new one, or a change to one. -->
<script lang="ts">
  import { untrack } from "svelte";
  import Dialog from "../parts/Dialog.svelte";
  import { twoSides } from "../parts/fights";
  import Side from "../parts/Side.svelte";
  import { useSession } from "../session.svelte";
  import type { Fight, Game } from "../types";
  import { freeName, opening, plain } from "../words";

  const props: { game: Game; fight?: Fight; onclose: () => void } = $props();
  const { game, fight, onclose } = untrack(() => ({ ...props }));
  const TARGETS = {
    "": "No target",
    "45%..55%": "An even fight: 45% to 55%",
    "40%..60%": "Roughly even: 40% to 60%",
    "60%..80%": "The favourite: 60% to 80%",
    "20%..40%": "The underdog: 20% to 40%",
  };

  const session = useSession();
  const units = game.units.rows.map((row) => row.name);
  const was = {
    first: fight?.sides[0] ?? twoSides(game).first,
    second: fight?.sides[1] ?? twoSides(game).second,
    scenario: fight?.scenario ?? "",
    range: fight?.range ?? null,
    win: fight?.win ?? "",
  };
  const now = $state({ ...was });
  const wasCalled = fight?.key ? opening(fight.name) : "";
  let name = $state(wasCalled);

  function submit() {
    const called =
      now.scenario ||
      [now.first, now.second].map((side) => side.replace(/^\d+ /, "").replace(/[^\p{L}\d]+/gu, " ")).join(" v ");
    const key = [
      "matchups",
      fight?.key ||
        plain(
          freeName(
            called,
            game.fights.map((it) => it.key),
          ),
        ),
    ];
    const fields = now.scenario ? { scenario: now.scenario } : { sides: [now.first, now.second], range: now.range };
    const edits = Object.entries({ ...fields, win: now.win || null })
      .filter(
        ([name, value]) =>
          value !== null ||
          (fight?.key && was[name as keyof typeof was] != null && was[name as keyof typeof was] !== ""),
      )
      .map(([name, value]) => ({ op: "set", key: [...key, name], value }));
    if (name.trim() && name !== wasCalled) edits.push({ op: "set", key: ["names", ...key], value: name.trim() });
    return session.edit(fight ? `Change the fight ${fight.name}` : "Add a fight", edits, { quietly: true });
  }

  function remove(fight: Fight) {
    session.edit(`Take out the fight ${fight.name}`, [{ op: "set", key: ["matchups", fight.key] }], { announce: true });
    onclose();
  }
</script>

<Dialog title={fight ? opening(fight.name) : "Add a fight"} action={fight ? "Save" : "Add"} {submit} {onclose}>
  {#if (game.scenarios.length && !fight) || now.scenario}
    <label class="field">
      <span>Where</span>
      <select bind:value={now.scenario}>
        {#if !fight}<option value="">A bout: two sides, with no map</option>{/if}
        {#each [...game.scenarios, ...game.runs] as { key, name } (key)}<option value={key}>
            {opening(name)}
          </option>{/each}
      </select>
    </label>
  {/if}
  {#if !now.scenario}
    <label class="field">
      <span>Name</span><input placeholder={wasCalled || "After its sides"} bind:value={name} />
    </label>
    <div class="row" style:align-items="start">
      <Side label="First side" bind:side={now.first} {units} />
      <Side label="Second side" bind:side={now.second} {units} />
    </div>
  {/if}
  <div class="row">
    <label class="field grow">
      <span>How often should the first side win?</span>
      <select bind:value={now.win}>
        {#each Object.entries({ [was.win]: was.win.replace("..", " to "), ...TARGETS }) as [band, words] (band)}<option
            value={band}
          >
            {words}
          </option>{/each}
      </select>
    </label>
    {#if !now.scenario}
      <label class="field">
        <span>Starting range</span><input
          type="number"
          min="0"
          step="any"
          placeholder="As usual"
          bind:value={now.range}
        />
      </label>
    {/if}
  </div>
  {#snippet others()}
    {#if fight?.key}<button type="button" class="quiet" onclick={() => remove(fight)}>Take out this fight</button>{/if}
  {/snippet}
</Dialog>
