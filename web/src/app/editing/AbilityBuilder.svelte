<!-- An ability from menus, with the sentence that fairfight reads it as. Only what is changed here is written. -->
<script lang="ts">
  import { Plus, X } from "../icons";
  import { untrack } from "svelte";
  import { call, troubleOf } from "../api";
  import Banner from "../parts/Banner.svelte";
  import { useSession } from "../session.svelte";
  import type { Ability, Edit, Game, Trouble } from "../types";
  import { freeName, opening, plain, shown, spoken, valueOf } from "../words";
  import { AIMS, deeds, MOMENTS, SETTINGS } from "./abilityMenus";

  const props: { game: Game; ability?: Ability; onclose: () => void } = $props();
  const { game, ability, onclose } = untrack(() => ({ ...props }));
  const session = useSession();
  const format = session.catalogue.format.keys?.abilities?.keys?.["*"]?.keys ?? {};

  const was = Object.fromEntries(Object.entries(ability?.fields ?? {}).map(([path, value]) => [path, shown(value)]));
  const start = Object.entries(ability ? was : { on: "action", aims_at: "enemies", "steps.deals": "d3" });
  const settings = $state(
    Object.fromEntries([
      ...SETTINGS.map((key) => [key, ""]),
      ...start.filter(([key]) => SETTINGS.includes(key)),
    ]) as Record<string, string>,
  );
  let done = $state(start.filter(([key]) => !SETTINGS.includes(key)).map(([path, text]) => ({ path, text })));
  let name = $state(
    ability?.key ??
      freeName(
        "new ability",
        game.abilities.map((it) => it.key),
      ),
  );
  let bearer = $state(game.units.rows[0]?.name ?? "");
  let reading = $state.raw<{ of: Edit[]; sentence?: string; trouble?: Trouble }>();

  const menu = $derived(deeds(game, settings.on || "always"));
  const isAimed = $derived(!["", "self", "other"].includes(settings.aims_at ?? ""));
  const isTaken = $derived(!ability && game.abilities.some((it) => it.key === plain(name)));
  const edits: Edit[] = $derived.by(() => {
    const now = { ...settings, ...Object.fromEntries(done.map((it) => [it.path, it.text])) };
    const changed = Object.keys({ ...was, ...now }).filter((path) => (now[path] ?? "").trim() !== (was[path] ?? ""));
    const sets = changed.map((path) => {
      const text = (now[path] ?? "").trim();
      const isAList = Array.isArray(ability?.fields?.[path]) && (path !== "on" || text.includes(","));
      return {
        op: "set",
        key: ["abilities", plain(name), ...path.split(".")],
        value: !text ? null : isAList ? text.split(/\s*,\s*/).map(valueOf) : valueOf(text),
      };
    });
    if (ability) return sets;
    const capitals = /\p{Lu}/u.test(name.trim().slice(1)) // which a key does not keep
      ? [{ op: "set", key: ["names", "abilities", plain(name)], value: name.trim() }]
      : [];
    return [...sets, ...capitals, { op: "give", section: "units", row: bearer, ability: plain(name) }];
  });

  $effect(() => {
    const [of, key, stopper] = [edits, plain(name), new AbortController()];
    const timer = window.setTimeout(async () => {
      try {
        const { abilities } = await call<{ abilities: Ability[] }>(
          "abilities_after",
          { ...session.about, edits: of },
          stopper,
        );
        reading = { of, sentence: abilities.find((it) => it.key === key)?.sentence };
      } catch (error) {
        if (!stopper.signal.aborted) reading = { of, trouble: troubleOf(error) };
      }
    }, 120);
    return () => (window.clearTimeout(timer), stopper.abort());
  });

  /** What no longer makes sense goes, so that a change of menu never leaves a mistake behind. */
  function settle() {
    if (ability) return;
    done = done.filter((it) => menu.some((deed) => deed.path === it.path));
    if (!done.length) addDeed();
    if (!isAimed) settings.targets = settings.reach = "";
  }

  function onmoment() {
    const isInAttack = ["attack", "attacked", "targeted"].includes(settings.on ?? "");
    if (!ability && (isInAttack || settings.on === "always")) settings.aims_at = "";
    settle();
  }

  function addDeed() {
    const deed = menu.find((it) => !done.some(({ path }) => path === it.path));
    if (deed) done.push({ path: deed.path, text: deed.usual });
  }

  async function onsubmit(event: SubmitEvent) {
    event.preventDefault();
    const trouble = await session.edit(`${ability ? "Change" : "Add"} the ability ${spoken(name)}`, edits, {
      quietly: true,
      announce: true,
    });
    if (trouble) reading = { of: edits, trouble };
    else onclose();
  }
</script>

{#snippet choices(key: string, words: Record<string, string>, usual: string)}
  {#each new Set([...Object.keys(words), ...(format[key]?.choices ?? []), settings[key] || usual]) as choice (choice)}
    <option value={choice === usual && settings[key] !== usual ? "" : choice}>
      {words[choice] ?? opening(spoken(choice))}
    </option>
  {/each}
{/snippet}

<h2>{ability ? opening(ability.name) : "Build an ability"}</h2>
<form {onsubmit}>
  <div class="card padded stack">
    {#if !ability}
      <div class="pair">
        <label class="field"><span>Name</span><input required bind:value={name} {@attach (it) => it.select()} /></label>
        <label class="field">
          <span>Who has it</span>
          <select bind:value={bearer}>
            {#each game.units.rows as { name } (name)}<option>{name}</option>{/each}
            <option value="">every unit</option>
          </select>
        </label>
      </div>
    {/if}
    <div class="pair">
      <label class="field">
        <span>When</span><select bind:value={settings.on} onchange={onmoment}>
          {@render choices("on", MOMENTS, "always")}
        </select>
      </label>
      <label class="field">
        <span>On whom</span><select bind:value={settings.aims_at} onchange={settle}>
          {@render choices("aims_at", AIMS, "self")}
        </select>
      </label>
      {#if isAimed || settings.targets || settings.reach}
        <label class="field">
          <span>How many of them</span><input placeholder="1, or all" bind:value={settings.targets} />
        </label>
        <label class="field"><span>Within</span><input placeholder="Any distance" bind:value={settings.reach} /></label>
      {/if}
    </div>
    <fieldset class="field">
      <legend>What it does</legend>
      {#each done as deed, place (place)}
        <div class="row">
          <select
            aria-label="Effect"
            bind:value={deed.path}
            onchange={() => (deed.text = menu.find((it) => it.path === deed.path)?.usual ?? deed.text)}
          >
            {#each menu as { path, words } (words)}<option value={path}>{words}</option>{/each}
            {#if !menu.some((it) => it.path === deed.path)}<option>{deed.path}</option>{/if}
          </select>
          <input class="formula grow" aria-label="Number, dice or formula" spellcheck="false" bind:value={deed.text} />
          <button type="button" class="icon" aria-label="Take out this effect" onclick={() => done.splice(place, 1)}>
            <X />
          </button>
        </div>
      {/each}
      <div><button type="button" class="quiet" onclick={addDeed}><Plus />And also</button></div>
    </fieldset>
    <label class="field">
      <span>Only if</span><input
        class="formula"
        placeholder="Always. Or a test, such as health_left < health"
        bind:value={settings.when}
      />
    </label>
    {#if settings.on && settings.on !== "always"}
      <div class="row">
        <label class="field grow"><span>Uses</span><input placeholder="No limit" bind:value={settings.times} /></label>
        <label class="field grow">
          <span>In each</span><select disabled={!settings.times} bind:value={settings.per}>
            {@render choices("per", {}, "game")}
          </select>
        </label>
        <label class="field grow">
          <span>Rounds between uses</span><input placeholder="0" bind:value={settings.cooldown} />
        </label>
      </div>
      {#if settings.on !== "action"}
        <label class="row">
          <input
            type="checkbox"
            bind:checked={() => settings.optional === "true", (it) => (settings.optional = it ? "true" : "")}
          />Its player may choose not to use it
        </label>
      {/if}
    {/if}
  </div>
  <div class="stack">
    <div class="card padded stack sentence" aria-live="polite" aria-busy={reading?.of !== edits}>
      <span class="eyebrow">As it will be played</span>
      {#if isTaken}
        <Banner trouble={{ cause: "an ability has this name already", fix: "Give another." }} />
      {:else if reading?.trouble}
        <Banner trouble={{ ...reading.trouble, where: "" }} />
      {:else}
        <p class={{ "out-of-date": reading?.of !== edits }}>
          <b>{opening(spoken(name))}.</b>
          {reading?.sentence ?? ""}
        </p>
      {/if}
    </div>
    <div class="row">
      <button type="button" onclick={onclose}>Cancel</button>
      <button class="main grow" disabled={isTaken}>{ability ? "Save" : "Add to the game"}</button>
    </div>
  </div>
</form>

<style>
  form {
    display: grid;
    grid-template-columns: minmax(0, 1fr) 260px;
    align-items: start;
    gap: 14px;
  }
  .pair {
    display: grid;
    grid-template-columns: 1fr 1fr;
    gap: 12px;
  }
  .sentence {
    min-height: 150px;
    border-top: 4px solid var(--accent);
  }
  .sentence p {
    font:
      16px/1.45 Fraunces,
      serif;
  }
  fieldset select {
    width: 50%;
  }
</style>
