<script lang="ts">
  import { Download } from "../icons";
  import { useSession } from "../session.svelte";

  const { id, name, endings }: { id: string; name: string; endings: string[] } = $props();
  const game = useSession().file.replace(/\.toml$/i, "");
</script>

<span class="row small" role="group" aria-label="Download">
  <Download />
  {#each endings as ending (ending)}<a href="files/{id}.{ending}" download="{game} {name}.{ending}">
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
