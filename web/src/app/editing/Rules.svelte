<!-- The steps of an attack, the order of a bout and the open rulings, without the file. -->
<script lang="ts">
  import { X } from "../icons";
  import Notice from "../parts/Notice.svelte";
  import { place } from "../place.svelte";
  import { useSession } from "../session.svelte";
  import type { Game, Value } from "../types";
  import { opening, plain, shown, spoken, valueOf } from "../words";
  import UnreadStats from "./UnreadStats.svelte";

  const { game, unread }: { game: Game; unread: string[] } = $props();
  const session = useSession();

  const LISTS: Record<string, string> = {
    attack: "One attack, step by step",
    turn_start: "As a figure's turn starts",
    round_end: "As a round ends",
  };
  const SETTINGS = {
    order: ["Order of play", "alternate"],
    first: ["Who goes first", "coin"],
    target: ["Whom figures attack", "weakest"],
    excess: ["Damage beyond a kill", "lost"],
    range: ["Starting range", "1"],
    rounds: ["Most rounds", "200"],
  };
  /** The example is in the game's own stats, where it has some that look the part. */
  const stats = $derived([...game.units.columns, ...game.weapons.columns]);
  const damage = $derived(stats.find((it) => /^(damage|dmg|attack|atk|strength|power)$/.test(it)) ?? "damage");
  const armour = $derived(stats.find((it) => /^(armou?r|defen[cs]e|def|toughness)$/.test(it)) ?? "armour");
  const adding = $state<Record<string, string>>({});

  const set = (key: string[], value: Value | null, before = "") =>
    session.edit(
      value === null ? `Take out ${spoken(key.at(-1) ?? "")}` : `Set ${spoken(key.join(" "))} to ${value}`,
      [{ op: "set", key, value, before }],
      { announce: value === null },
    );

  /** A box whose text is refused is marked, and keeps the text to be mended. */
  async function typedInto(box: HTMLInputElement | HTMLSelectElement, key: string[]) {
    box.ariaInvalid = (await set(key, valueOf(box.value))) ? "true" : null;
  }

  async function add(event: SubmitEvent, key: string[], taken: string[]) {
    event.preventDefault();
    const [name, formula] = [plain(adding[`${key} name`] ?? ""), adding[`${key} formula`] ?? ""];
    if (taken.includes(name))
      session.toast = { trouble: { cause: `there is a step called ${name} already`, fix: "Give another name." } };
    else if (!(await set([...key, ...name.split(".")], valueOf(formula), "deals")))
      adding[`${key} name`] = adding[`${key} formula`] = "";
  }
</script>

<div class="screen">
  <div class="row">
    <h2 class="grow">Rules</h2>
    <label class="row small">
      The game is called <input
        class="title"
        value={game.title}
        onchange={(it) => set(["name"], it.currentTarget.value)}
      />
    </label>
  </div>
  {#each game.steps as { key, steps } (key.join())}
    {const title = $derived(LISTS[key.join()] ?? `The attack ${spoken(key[1] ?? "")}`)}
    <section class="card padded stack" aria-label={title}>
      <h3>{title}</h3>
      <div class="steps">
        {#each steps as [name, formula] (name)}
          <label for="{key} {name}" class="formula clipped" title={name}>{name}</label>
          <input
            id="{key} {name}"
            class="formula"
            spellcheck="false"
            value={formula}
            onchange={(it) => typedInto(it.currentTarget, [...key, ...name.split(".")])}
          />
          <button class="icon" aria-label="Take out {name}" onclick={() => set([...key, ...name.split(".")], null)}>
            <X />
          </button>
        {/each}
        <form
          onsubmit={(event) =>
            add(
              event,
              key,
              steps.map(([name]) => name),
            )}
        >
          <input
            class="formula"
            required
            placeholder="a new step"
            aria-label="Name of a new step"
            bind:value={adding[`${key} name`]}
          />
          <input
            class="formula"
            required
            placeholder="such as d6 >= 4"
            aria-label="Its formula"
            bind:value={adding[`${key} formula`]}
          />
          <button>Add</button>
        </form>
      </div>
      {#if key.join() === "attack"}
        <p class="small">
          A step can use those above it. A bare stat is the attacker's, and <code>target.{armour}</code> the defender's.
          <code>deals</code> is the health lost, as in <code>if(hit, max({damage} - target.{armour}, 0), 0)</code>.
          <a href={place.link("ask", "odds")}>Check one attack</a>.
        </p>
        <UnreadStats stats={unread} />
      {/if}
    </section>
  {/each}
  {#if game.hasOwnEngine}
    <Notice title="This game's dice are built in" words="Change its units, and settle its rulings below." />
  {:else}
    <section class="card padded stack">
      <h3>How a bout goes</h3>
      <div class="fields">
        {#each Object.entries(SETTINGS) as [key, [title, usual]] (key)}
          {const now = $derived(shown(game.bout[key] ?? usual))}
          {const choices = $derived(session.catalogue.format.keys?.bout?.keys?.[key]?.choices)}
          <label class="field">
            <span>{title}</span>
            {#if choices}
              <select value={now} onchange={(it) => typedInto(it.currentTarget, ["bout", key])}>
                {#each new Set([...choices, now]) as choice (choice)}<option value={choice}>
                    {spoken(choice)}
                  </option>{/each}
              </select>
            {:else}
              <input value={now} onchange={(it) => typedInto(it.currentTarget, ["bout", key])} />
            {/if}
          </label>
        {/each}
      </div>
      {#if game.scenarios.length}<p class="small">
          Each map has settings of its own, under <a href={place.link("map")}>Map</a>.
        </p>{/if}
    </section>
  {/if}
  {#if game.rulings.length}
    <section class="card padded stack">
      <h3>Open questions</h3>
      {#each game.rulings as { key, name, why, choices } (key)}
        <div class="row">
          <label class="grow" for="ruling {key}">
            {opening(name)}{#if why !== name}<span class="small why">{why}</span>{/if}
          </label>
          <select
            id="ruling {key}"
            value={choices[0]?.[0]}
            onchange={(it) => set(["rulings", key, "default"], valueOf(it.currentTarget.value))}
          >
            {#each choices as [value, words] (value)}<option {value}>{words}</option>{/each}
          </select>
          {#if !game.hasOwnEngine}
            <button class="icon" aria-label="Take out {spoken(key)}" onclick={() => set(["rulings", key], null)}>
              <X />
            </button>
          {/if}
        </div>
      {/each}
    </section>
  {/if}
</div>

<style>
  .steps {
    display: grid;
    grid-template-columns: 130px minmax(0, 1fr) auto;
    align-items: center;
    gap: 6px 8px;
  }
  .steps label {
    color: var(--accent);
    font-weight: 650;
  }
  form {
    display: contents;
  }
  .title {
    width: 260px;
    color: var(--ink);
    font-size: 14px;
  }
  .why {
    display: block;
  }
  .row select {
    width: 300px;
  }
  .screen :global([aria-invalid]) {
    border: 2px dashed var(--bad);
  }
</style>
