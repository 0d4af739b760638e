<script lang="ts">
  import { onMount, untrack } from "svelte";
  import { Check } from "../icons";
  import type { LiveOdds } from "../odds/live.svelte";
  import Banner from "../parts/Banner.svelte";
  import { useSession } from "../session.svelte";
  import type { Trouble } from "../types";
  import { completions } from "./completion";
  import { Editor } from "./editor";

  const PAUSE_MS = 200;
  const { odds }: { odds: LiveOdds } = $props();
  const session = useSession();
  let host: HTMLElement;
  let editor = $state.raw<Editor>();
  let timer: number | undefined;

  const saved = $derived(session.state?.text ?? "");
  const hasClashed = $derived(!!session.typed && session.typed.over !== saved && !session.saving);
  const mistake = $derived(session.state?.mistake ?? odds.mistakes[0]);
  const isHere = (trouble?: Trouble | null): trouble is Trouble => trouble?.file === session.file && !!trouble.line;

  function ontyped(text: string) {
    session.typed = { text, over: session.typed?.over ?? saved };
    window.clearTimeout(timer);
    timer = window.setTimeout(() => session.saveTyped(), PAUSE_MS);
  }

  onMount(() => {
    editor = new Editor(
      host,
      session.typed?.text ?? saved,
      (it) => completions(it, session.catalogue, session.game),
      ontyped,
    );
    if (isHere(mistake)) editor.goTo(mistake);
    return () => editor?.destroy();
  });

  $effect(() => {
    if (session.typed) return;
    const [text, mistakes, warnings] = [saved, [mistake].filter(isHere), odds.warnings.filter(isHere)];
    untrack(() => (editor?.show(text), editor?.mark(mistakes, warnings)));
  });

  function download() {
    const href = URL.createObjectURL(new Blob([session.typed?.text ?? ""]));
    Object.assign(document.createElement("a"), {
      href,
      download: session.file.replace(/\.toml$/i, " (my text).toml"),
    }).click();
  }
</script>

<div class="screen">
  <div class="row">
    <h2 class="grow clipped">{session.file}</h2>
    <span class="small">
      Saved as you type. <kbd>Ctrl</kbd> <kbd>Space</kbd> suggests, and <kbd>Ctrl</kbd> <kbd>F</kbd> finds.
    </span>
  </div>
  <div class="card fill" bind:this={host}></div>
  <div class="status">
    {#if hasClashed || session.typed?.trouble}
      <Banner
        trouble={session.typed?.trouble ?? {
          cause: "the file was changed elsewhere while you typed",
          fix: "Your text has not been saved over it.",
        }}
      >
        <button onclick={download}>Download my text</button>
        <button onclick={() => (session.typed = undefined)}>Show the file as it is</button>
      </Banner>
    {:else if mistake}
      <Banner trouble={mistake}>
        {#if isHere(mistake)}<button onclick={() => editor?.goTo(mistake)}>Go to line {mistake.line}</button>{/if}
      </Banner>{:else}<p class="small row"><Check />No mistakes.</p>{/if}
  </div>
</div>

<style>
  /* Always there, so that a mistake does not push the cursor out of view. */
  .status {
    display: grid;
    min-height: 58px;
  }
  .card {
    overflow: hidden;
  }
  .card:focus-within {
    border-color: var(--accent);
  }
</style>
