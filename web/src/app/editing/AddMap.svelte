<script lang="ts">
  import { untrack } from "svelte";
  import Dialog from "../parts/Dialog.svelte";
  import { place } from "../place.svelte";
  import { useSession } from "../session.svelte";
  import type { Game } from "../types";
  import { freeName, plain } from "../words";

  const GROUNDS = { squares: "Squares", hexes: "Hexes", ruler: "Open table, measured by ruler" };

  const { game, onclose }: { game: Game; onclose: () => void } = $props();
  const session = useSession();
  const taken = untrack(() => game.scenarios.map((it) => it.key));
  let name = $state(freeName("field", taken));
  let ground = $state("squares");

  async function submit() {
    const trouble = await session.edit(`Add the map ${name}`, [{ op: "addScenario", scenario: name, ground }], {
      quietly: true,
    });
    if (!trouble) place.go("map", plain(name));
    return trouble;
  }
</script>

<Dialog title="Add a map" action="Add" {submit} {onclose}>
  <label class="field"><span>Name</span><input required bind:value={name} /></label>
  <fieldset class="field">
    <legend>Ground</legend>
    {#each Object.entries(GROUNDS) as [value, words] (value)}<label class="row">
        <input type="radio" name="ground" {value} bind:group={ground} />{words}
      </label>{/each}
  </fieldset>
</Dialog>
