<!-- Asked when cover is first painted, since each game has its own rule for it. -->
<script lang="ts">
  import { untrack } from "svelte";
  import Dialog from "../parts/Dialog.svelte";
  import type { Edit, Layout, Trouble } from "../types";

  interface Props {
    ways: Layout["coverWays"];
    add: (rule: Edit) => Promise<Trouble | undefined>;
    onclose: () => void;
  }
  const { ways, add, onclose }: Props = $props();
  let way = $state(untrack(() => ways[0]?.key ?? ""));
  const numbers = $state(untrack(() => Object.fromEntries(ways.map((it) => [it.key, it.usual]))));
</script>

<Dialog
  title="What does cover do?"
  action="Add cover"
  submit={() => add({ op: "addCover", way, number: numbers[way] })}
  {onclose}
>
  <fieldset class="field">
    <legend>When the target is in cover</legend>
    {#each ways as { key, words } (key)}
      <div class="row">
        <label class="row"><input type="radio" name="way" value={key} bind:group={way} />{words}</label>
        <input type="number" required aria-label="{words} what" disabled={way !== key} bind:value={numbers[key]} />
      </div>
    {/each}
  </fieldset>
  <p class="small">
    This goes into your attack's steps, as <code>target.cover</code>, which is 1 in cover and else 0. You can change it
    there, under Rules.
  </p>
</Dialog>

<style>
  input[type="number"] {
    width: 64px;
  }
  input:disabled {
    opacity: 0.45;
  }
</style>
