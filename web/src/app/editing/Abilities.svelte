<script lang="ts">
  import { BookOpen, Pencil, Plus, Sparkles, Trash2, X } from "../icons";
  import Notice from "../parts/Notice.svelte";
  import { useSession } from "../session.svelte";
  import type { Ability, Game, Section } from "../types";
  import { opening, spoken } from "../words";
  import AbilityBuilder from "./AbilityBuilder.svelte";
  import Library from "./Library.svelte";

  const MOST_BEARERS = 12;
  const { game }: { game: Game } = $props();
  const session = useSession();
  let building = $state.raw<{ ability?: Ability }>();
  let isBrowsing = $state(false);

  function give(ability: Ability, menu: HTMLSelectElement) {
    const [section, row] = JSON.parse(menu.value) as [Section, string];
    menu.value = "";
    session.edit(`Give ${ability.name} to ${row || "every unit"}`, [
      { op: "give", section, row, ability: ability.key },
    ]);
  }

  const taken = (ability: Ability, { section, row }: Ability["bearers"][number]) => ({
    op: "take",
    section,
    row,
    ability: ability.key,
  });

  function remove(ability: Ability) {
    const edits = [
      ...ability.bearers.map((it) => taken(ability, it)),
      ...(ability.fields ? [{ op: "set", key: ["abilities", ability.key] }] : []),
    ];
    session.edit(`Take out ${ability.name}`, edits, { announce: true });
  }
</script>

{#snippet ways()}
  <button onclick={() => (building = {})}><Plus />Build one</button>
  <button class="main" onclick={() => (isBrowsing = true)}><BookOpen />Add from the library</button>
{/snippet}

<div class="screen">
  {#if game.hasOwnEngine}
    <Notice
      icon={Sparkles}
      title="This game's special rules are built in"
      words="Give them to a unit as its stats, under Units."
    />
  {:else if building}
    <AbilityBuilder {game} ability={building.ability} onclose={() => (building = undefined)} />
  {:else if isBrowsing}
    <Library {game} onclose={() => (isBrowsing = false)} />
  {:else if !game.abilities.length}
    <Notice
      icon={Sparkles}
      title="No abilities yet"
      words="Regeneration, poison, auras, last gasps: take a ready rule from the library, or build your own from menus."
    >
      {@render ways()}
    </Notice>
  {:else}
    <div class="row">
      <h2 class="grow">Abilities</h2>
      {@render ways()}
    </div>
    {#each game.abilities as ability (ability.key)}
      <article class="card stack" aria-label={ability.name}>
        <header class="row">
          <h3>{opening(ability.name)}</h3>
          <span class="small grow">{ability.fields ? "" : "from the library"}</span>
          {#if ability.fields}<button
              class="icon"
              aria-label="Change {ability.name}"
              title="Change"
              onclick={() => (building = { ability })}
            >
              <Pencil />
            </button>{/if}
          <button class="icon" aria-label="Take out {ability.name}" title="Take out" onclick={() => remove(ability)}>
            <Trash2 />
          </button>
        </header>
        <p>{ability.sentence}</p>
        <div class="row wrap">
          {#each ability.bearers.slice(0, MOST_BEARERS) as bearer (bearer.section + bearer.row)}
            <span class="chip">
              {spoken(bearer.row) || "every unit"}{bearer.number === true ? "" : ` (${bearer.number})`}
              <button
                class="icon"
                aria-label="Take it from {bearer.row || 'every unit'}"
                onclick={() =>
                  session.edit(`Take ${ability.name} from ${bearer.row || "every unit"}`, [taken(ability, bearer)])}
              >
                <X />
              </button>
            </span>
          {:else}
            <span class="small">Who has it: {ability.who}.</span>
          {/each}
          {#if ability.bearers.length > MOST_BEARERS}<span class="small">
              and {ability.bearers.length - MOST_BEARERS} more
            </span>{/if}
          <select aria-label="Give it to" onchange={(it) => give(ability, it.currentTarget)}>
            <option value="">Give it to…</option>
            <option value={JSON.stringify(["units", ""])}>every unit</option>
            {#each ["units", "weapons"] as const as section (section)}
              <optgroup label={opening(section)} hidden={!game[section].rows.length}>
                {#each game[section].rows as { name } (name)}<option value={JSON.stringify([section, name])}>
                    {name}
                  </option>{/each}
              </optgroup>
            {/each}
          </select>
        </div>
      </article>
    {/each}
  {/if}
</div>

<style>
  article {
    gap: 6px;
    padding: 8px 10px 14px 18px;
  }
  h3 {
    font-size: 15px;
  }
  p {
    margin: -4px 40px 4px 0;
  }
  .chip button {
    width: 18px;
    min-height: 18px;
    margin-right: -5px;
  }
  select {
    width: 104px;
    min-height: 24px;
    border-style: dashed;
    border-radius: 12px;
    color: var(--muted);
    font-size: 12px;
  }
</style>
