<!-- A column of the grid, to be renamed or taken out. -->
<script lang="ts">
  import { untrack } from "svelte";
  import Dialog from "../parts/Dialog.svelte";
  import { useSession } from "../session.svelte";
  import { plain, spoken } from "../words";

  const { stat, onclose }: { stat: string; onclose: () => void } = $props();
  const session = useSession();
  let name = $state(untrack(() => spoken(stat)));

  function submit() {
    if (plain(name) === stat) return;
    const label = `Rename ${spoken(stat)} to ${name}`;
    return session.edit(label, [{ op: "renameStat", stat, name }], { quietly: true, announce: true });
  }

  function remove() {
    session.edit(`Take out the stat ${spoken(stat)}`, [{ op: "removeStat", stat }], { announce: true });
    onclose();
  }
</script>

<Dialog title="The stat {spoken(stat)}" action="Rename" {submit} {onclose}>
  <label class="field"><span>Name</span><input required bind:value={name} {@attach (it) => it.select()} /></label>
  <p class="small">The rules that read it are changed to match.</p>
  {#snippet others()}<button type="button" class="quiet" onclick={remove}>Take out this stat</button>{/snippet}
</Dialog>
