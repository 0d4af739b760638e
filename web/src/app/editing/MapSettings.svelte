<!-- What a map and its teams are called, and how a game on it goes. Only what is changed here is written. -->
<script lang="ts">
  import { untrack } from "svelte";
  import Dialog from "../parts/Dialog.svelte";
  import SideMark from "../parts/SideMark.svelte";
  import { useSession } from "../session.svelte";
  import type { Layout, Named } from "../types";
  import { opening, shown, spoken } from "../words";

  const props: { map: Named; layout: Layout; onclose: () => void } = $props();
  const { map, layout, onclose } = untrack(() => ({ ...props }));
  const session = useSession();
  const format = session.catalogue.format.keys?.scenarios?.keys?.["*"]?.keys ?? {};

  const SETTINGS = {
    rounds: "Most rounds",
    wins_at: "Points that win at once",
    tie_break: "A tie on points goes to",
    order: "Order of play",
    first: "Who goes first",
  };
  const CHOICES: Record<string, string> = {
    none: "nobody: a draw",
    "tie_break figures": "the most figures left",
    health: "the most health left",
    alternate: "a whole team at a time",
    squads: "a squad at a time",
    figures: "a figure at a time",
  };

  const was = Object.fromEntries(Object.entries(layout.settings).map(([key, it]) => [key, it ? shown(it) : ""]));
  const names = [
    { kind: "scenarios", key: map.key, was: opening(map.name) },
    ...layout.sides.map((name, side) => ({ kind: "sides", key: layout.teams[side], was: opening(name) })),
  ];
  const now = $state({ settings: { ...was }, names: names.map((it) => it.was) });

  function submit() {
    const settled = Object.entries(now.settings)
      .filter(([setting, text]) => text !== was[setting])
      .map(([setting, text]) => ({ op: "settle", scenario: map.key, setting, text }));
    const named = names.flatMap(({ kind, key, was }, place) =>
      now.names[place] === was ? [] : [{ op: "set", key: ["names", kind, key], value: now.names[place]?.trim() }],
    );
    return session.edit(`Change the map ${map.name}`, [...settled, ...named], { quietly: true });
  }

  async function remove() {
    await session.edit(`Take out the map ${map.name}`, [{ op: "removeScenario", scenario: map.key }], {
      announce: true,
    });
    onclose();
  }
</script>

<Dialog title="Map settings" action="Save" {submit} {onclose}>
  <label class="field"><span>Name</span><input required bind:value={now.names[0]} /></label>
  <div class="fields">
    {#each layout.teams as key, side (side)}
      {#if key}<label class="field">
          <span class="row"><SideMark sides={layout.sides} {side} />Team {side + 1}</span>
          <input required bind:value={now.names[side + 1]} />
        </label>{/if}
    {/each}
  </div>
  <div class="fields">
    {#each Object.entries(SETTINGS) as [key, title] (key)}
      {const choices = $derived(format[key]?.choices)}
      <label class="field">
        <span>{title}</span>
        {#if choices}
          <select bind:value={now.settings[key]}>
            {#each new Set([...choices, was[key] ?? ""]) as choice (choice)}<option value={choice}>
                {CHOICES[`${key} ${choice}`] ?? CHOICES[choice] ?? spoken(choice)}
              </option>{/each}
          </select>
        {:else}
          <input placeholder={key === "wins_at" ? "None" : "As usual"} bind:value={now.settings[key]} />
        {/if}
      </label>
    {/each}
  </div>
  <p class="small">
    As each round ends, an objective scores for the team with the most figures on it. A team with nobody left has lost.
  </p>
  {#snippet others()}<button type="button" class="quiet" onclick={remove}>Take out this map</button>{/snippet}
</Dialog>
