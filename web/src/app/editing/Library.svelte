<script lang="ts">
  import { Search } from "../icons";
  import Dialog from "../parts/Dialog.svelte";
  import Notice from "../parts/Notice.svelte";
  import { useSession } from "../session.svelte";
  import type { Catalogue, Game } from "../types";
  import { opening, plain, spoken } from "../words";

  const { game, onclose }: { game: Game; onclose: () => void } = $props();
  const session = useSession();
  let filter = $state("");
  let giving = $state<{ rule: Catalogue["library"][number]; unit: string; x: string }>();
  const rules = $derived(
    session.catalogue.library.filter((it) => plain(`${it.ability} ${it.about}`).includes(plain(filter))),
  );

  async function give() {
    if (!giving) return;
    const { rule, unit, x } = giving;
    const name = opening(spoken(rule.ability));
    const edit = { op: "give", section: "units", row: unit, ability: x ? `${name}(${x})` : name };
    const trouble = await session.edit(`Give ${name} to ${unit || "every unit"}`, [edit], {
      quietly: true,
      announce: true,
    });
    if (!trouble) onclose();
    return trouble;
  }
</script>

<div class="row">
  <h2 class="grow">The library</h2>
  <input
    type="search"
    placeholder="Find a rule"
    aria-label="Find a rule"
    bind:value={filter}
    {@attach (it) => it.focus()}
  />
  <button onclick={onclose}>Back</button>
</div>
<div class="shelf">
  {#each rules as rule (rule.ability)}
    <button onclick={() => (giving = { rule, unit: game.units.rows[0]?.name ?? "", x: String(rule.x ?? "") })}>
      <b>{opening(spoken(rule.ability))}{rule.x === null ? "" : " (x)"}</b><span class="muted">{rule.about}</span>
    </button>
  {/each}
</div>
{#if !rules.length}<Notice
    icon={Search}
    title="No rule has “{filter}”"
    words="Try another word, or go back and build your own."
  />{/if}

{#if giving}
  <Dialog
    title={opening(spoken(giving.rule.ability))}
    action="Give it"
    submit={give}
    onclose={() => (giving = undefined)}
  >
    <p>{giving.rule.about}</p>
    <div class="row">
      <label class="field grow">
        <span>Who has it</span>
        <select bind:value={giving.unit}>
          {#each game.units.rows as { name } (name)}<option>{name}</option>{/each}
          <option value="">every unit</option>
        </select>
      </label>
      {#if giving.rule.x !== null}<label class="field">
          <span>Its x</span><input required bind:value={giving.x} />
        </label>{/if}
    </div>
  </Dialog>
{/if}

<style>
  .shelf {
    display: grid;
    grid-template-columns: repeat(auto-fill, minmax(240px, 1fr));
    gap: 10px;
  }
  .shelf button {
    flex-direction: column;
    align-items: start;
    justify-content: start;
    gap: 2px;
    padding: 11px 14px;
    border-color: var(--line);
    border-radius: 12px;
    font-weight: 400;
    text-align: left;
  }
</style>
