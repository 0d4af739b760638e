<!-- One option of a question, in the kind of box that suits it. -->
<script lang="ts">
  import { useSession } from "../session.svelte";
  import type { Field, Game, Values } from "../types";
  import { opening } from "../words";
  import { labelOf, PLAYERS, suggestions } from "./questions";

  let {
    field,
    game,
    value = $bindable(),
    terse = false,
  }: { field: Field; game: Game; value: Values[string] | undefined; terse?: boolean } = $props();

  /** These take nothing but their suggestions. */
  const MENUS = ["by", "like", "paper"];
  const WINNERS = { "": "Anyone", a: "The first side", b: "The second side", draw: "Nobody: a draw" };
  const id = $props.id();
  const session = useSession();
  const offered = $derived(suggestions(field, game));
  const menu = $derived.by((): Record<string, string> | undefined => {
    const named = (names: string[]) => Object.fromEntries(names.map((it) => [it, it]));
    if (field.kind === "version")
      return { ...(field.required ? {} : { "": "Nothing" }), pinned: "The pinned version", ...named(game.otherGames) };
    if (field.kind === "sheet")
      return { "": game.sheets.length ? "None" : "None in the game's folder", ...named(game.sheets) };
    if (field.name === "on")
      return {
        "": "As usual",
        all: "All of them",
        ...Object.fromEntries(game.scenarios.map((it) => [it.key, opening(it.name)])),
      };
    if (field.name === "players") {
      const all = session.catalogue.players.map((it, place) => [place ? it : "", PLAYERS[it] ?? it]);
      return {
        [String(value)]: String(value),
        ...Object.fromEntries(all),
        "expert,script": "Expert against script",
        "script,expert": "Script against expert",
      };
    }
    if (field.name === "winner") return { ...named([String(value)]), ...WINNERS };
    return MENUS.includes(field.name)
      ? { "": field.name === "like" ? "Any" : "As usual", ...named(offered) }
      : undefined;
  });
  /** A comma may be part of an item, so a list's are parted by semicolons. */
  const text = {
    get: () => [value].flat().join(";"),
    set: (it: string) => (value = field.kind !== "list" ? it : it ? it.split(";") : []),
  };
</script>

{#if field.kind === "flag"}
  <label class="row flag" title={field.help}>
    <input type="checkbox" bind:checked={() => !!value, (it) => (value = it)} />{labelOf(field)}
  </label>
{:else}
  <div class="field">
    <span><label for={id}>{labelOf(field)}</label></span>
    {#if menu}
      <select {id} aria-describedby="{id}-help" bind:value={text.get, text.set}>
        {#each Object.entries(menu) as [it, words] (it)}<option value={it}>
            {it === words && !MENUS.includes(field.name) ? words : opening(words)}
          </option>{/each}
      </select>
    {:else}
      <input
        {id}
        aria-describedby="{id}-help"
        list="{id}-list"
        spellcheck="false"
        placeholder={field.example.includes("=") && !field.example.includes("[")
          ? field.example.toLowerCase()
          : ["TEXT", "NAME"].includes(field.example)
            ? ""
            : "As usual"}
        bind:value={text.get, text.set}
      />
      <datalist id="{id}-list">
        {#each offered as it (it)}<option value={it}></option>{/each}
      </datalist>
    {/if}
    <span
      id="{id}-help"
      class={["small", { unseen: terse || field.kind === "version" || ["on", "players"].includes(field.name) }]}
    >
      {field.help.replace(/In place of -n: t/, "Or t").replace("May be repeated.", "Part several with ;")}
    </span>
  </div>
{/if}

<style>
  .flag {
    min-height: 32px;
    font-size: 13px;
  }
  .small {
    font-size: 11.5px;
    line-height: 1.3;
  }
</style>
