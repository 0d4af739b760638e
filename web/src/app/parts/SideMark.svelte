<script lang="ts">
  import { outline, sideColours } from "../../player/sides";

  const { sides, side }: { sides: string[]; side: number } = $props();
</script>

<svg viewBox="-14 -14 28 28" width="14" height="14" aria-hidden="true" style:flex="none">
  <path d={outline(side, 10)} fill={sideColours(sides)[side]} />
</svg>
