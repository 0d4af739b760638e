<script lang="ts">
  import { Download } from "../icons";
  import { useSession } from "../session.svelte";

  const { id, name, endings }: { id: string; name: string; endings: string[] } = $props();
  const session = useSession();
</script>

<span class="row small" role="group" aria-label="Download">
  <Download />
  {#each endings as ending (ending)}<a href="files/{id}.{ending}" download="{session.title} {name}.{ending}">
      {ending.toUpperCase()}
    </a>{/each}
</span>

<style>
  span {
    flex: none;
  }
  a {
    font-weight: 600;
    text-decoration: none;
  }
  a:hover {
    text-decoration: underline;
  }
</style>
