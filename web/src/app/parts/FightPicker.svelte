<script lang="ts">
  import type { Game } from "../types";
  import { opening } from "../words";
  import { twoSides } from "./fights";
  import Side from "./Side.svelte";

  interface Props {
    game: Game;
    first: string;
    second: string;
    bouts?: boolean;
    skirmishes?: boolean;
    /** What it means to choose none, if that can be. */
    none?: string;
    /** Whether `first` may be a dice formula. */
    formula?: boolean;
    onchange?: () => void;
  }
  let {
    game,
    first = $bindable(),
    second = $bindable(),
    bouts = true,
    skirmishes = true,
    none,
    formula = false,
    onchange,
  }: Props = $props();

  const [TWO_SIDES, FORMULA] = [" two sides", " formula"];
  const units = $derived(game.units.rows.map((row) => row.name));
  const named = $derived(
    game.fights
      .filter((it) => (it.scenario ? skirmishes : bouts && it.key))
      .map((it) => ({ ...it, key: it.key || it.scenario })),
  );

  const isOther = $derived(!second && !named.some((it) => it.key === first));

  function choose(key: string) {
    ({ first, second } = key === TWO_SIDES ? twoSides(game) : { first: key === FORMULA ? "2d6 + 1" : key, second: "" });
    onchange?.();
  }
</script>

<label class="field">
  <span>Fight</span>
  <select bind:value={() => (second ? TWO_SIDES : formula && isOther ? FORMULA : first), choose}>
    {#if none}<option value="">{none}</option>{/if}
    {#each named as fight (fight.id)}<option value={fight.key}>{opening(fight.name)}</option>{/each}
    {#if formula}<option value={FORMULA}>Any roll of dice…</option>{:else if first && isOther}<option>
        {first}
      </option>{/if}
    {#if bouts}<option value={TWO_SIDES}>Choose two sides…</option>{/if}
  </select>
</label>
{#if formula && isOther}<label class="field">
    <span>Dice</span><input class="formula" required spellcheck="false" bind:value={first} />
  </label>{:else if second}
  <Side label="First side" bind:side={first} {units} />
  <Side label="Second side" bind:side={second} {units} />
{/if}

<style>
  label {
    width: 260px;
  }
</style>
