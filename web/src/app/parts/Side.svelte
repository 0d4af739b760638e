<!-- One side of a bout, as text such as "3 orc + 2 goblin", made from menus. -->
<script lang="ts">
  import { Plus, X } from "../icons";
  import { plain } from "../words";

  let { label, side = $bindable(), units }: { label: string; side: string; units: string[] } = $props();

  const squads = $derived(
    side.split(/ \+ (?=\d+ )(?![^[]*\])/).map((squad) => {
      const [, count = "1", unit = ""] = /^(?:(\d+) +)?(.*)$/.exec(squad.trim()) ?? [];
      return { count, unit: units.find((it) => plain(it) === plain(unit)) ?? unit };
    }),
  );
  const write = (now: typeof squads) => (side = now.map((it) => `${it.count} ${it.unit}`).join(" + "));
</script>

<fieldset class="field grow">
  <legend>{label}</legend>
  {#each squads as squad, place (place)}
    <div class="row">
      <input
        type="number"
        min="1"
        max="1000"
        required
        aria-label="How many"
        value={squad.count}
        oninput={({ currentTarget: it }) =>
          it.validity.valid && write(squads.with(place, { ...squad, count: it.value }))}
      />
      <select
        class="grow"
        aria-label="Unit"
        value={squad.unit}
        onchange={(it) => write(squads.with(place, { ...squad, unit: it.currentTarget.value }))}
      >
        {#each new Set([...units, squad.unit]) as unit (unit)}<option>{unit}</option>{/each}
      </select>
      {#if place}
        <button
          type="button"
          class="icon"
          aria-label="Take out this squad"
          onclick={() => write(squads.toSpliced(place, 1))}
        >
          <X />
        </button>
      {:else}
        <button
          type="button"
          class="icon"
          aria-label="Add a squad"
          title="Add a squad"
          onclick={() => write([...squads, { count: "1", unit: units[0] ?? "" }])}
        >
          <Plus />
        </button>
      {/if}
    </div>
  {/each}
</fieldset>

<style>
  input {
    width: 62px;
    flex: none;
  }
  fieldset {
    min-width: 200px;
  }
  .row {
    gap: 4px;
  }
</style>
