<script lang="ts">
  import { FileSpreadsheet, FileText, Map, Plus } from "../icons";
  import { call, troubleOf } from "../api";
  import Banner from "../parts/Banner.svelte";
  import Notice from "../parts/Notice.svelte";
  import Theme from "../parts/Theme.svelte";
  import { place } from "../place.svelte";
  import type { Trouble } from "../types";
  import Import from "./Import.svelte";

  interface Listed {
    key: string;
    title: string;
    about: string;
    hasMap: boolean;
    isShipped?: boolean;
  }
  const choices = call<{ folder: string; games: Listed[]; sources: Listed[] }>("start");

  let files = $state.raw<File[]>([]);
  let isOver = $state(false);
  let trouble = $state.raw<Trouble>();
  let picker = $state<HTMLInputElement>();

  async function copy(source: string) {
    await call<{ game: string }>("copy", { source }).then(
      ({ game }) => place.open(game),
      (error) => (trouble = troubleOf(error)),
    );
  }

  function ondrop(event: DragEvent) {
    event.preventDefault();
    [files, isOver] = [[...(event.dataTransfer?.files ?? [])], false];
  }
</script>

<svelte:head><title>fairfight studio</title></svelte:head>
<svelte:window
  {ondrop}
  ondragleave={() => (isOver = false)}
  ondragover={(event) => (event.preventDefault(), (isOver = true))}
/>

{#snippet shelf(title: string, sources: Listed[])}
  {#if sources.length}
    <section class="stack">
      <h2>{title}</h2>
      <div class="shelf">
        {#each sources as { key, title, about, hasMap } (key)}
          <button class="tile" onclick={() => copy(key)}>
            <b>{title}</b>
            <span class="small about">{about}</span>
            {#if hasMap}<span class="chip"><Map />With maps</span>{/if}
          </button>
        {/each}
      </div>
    </section>
  {/if}
{/snippet}

<header class={{ short: files.length }}>
  <div class="row">
    <img src="icon.svg" alt="" width="28" height="28" /><b class="grow">fairfight studio</b><Theme />
  </div>
  {#if !files.length}
    <h1>Is it a fair fight?</h1>
    <p>Change a stat, and a million games tell you who wins, why, and what to fix.</p>
  {/if}
</header>

<main class="stack">
  {#if files.length}
    {#key files}<Import {files} oncancel={() => (files = [])} />{/key}
  {:else}
    {#await choices}
      <Notice busy title="Looking for games" />
    {:then { folder, games, sources }}
      {const [starter, ...others] = $derived(sources)}
      <div class="ways">
        <button class="way" onclick={() => starter && copy(starter.key)}>
          <span class="picture"><Plus /></span>
          <span><b>Start a new game</b><span class="muted">Three units and simple dice, to make your own.</span></span>
        </button>
        <button class={["way", { isOver }]} onclick={() => picker?.click()}>
          <span class="picture"><FileSpreadsheet /></span>
          <span>
            <b>Bring your own units</b><span class="muted">
              Drop a spreadsheet or an army list here, or choose one.
            </span>
          </span>
        </button>
        <input
          type="file"
          multiple
          hidden
          bind:this={picker}
          onchange={(it) => (files = [...(it.currentTarget.files ?? [])])}
        />
      </div>
      {#if trouble}<Banner {trouble} />{/if}
      {#if games.length}
        <section class="stack">
          <h2>Your games</h2>
          <div class="shelf">
            {#each games as { key, title } (key)}
              <a class="button tile" href="#{encodeURIComponent(key)}">
                <b>{title}</b><span class="small row"><FileText />{key}</span>
              </a>
            {/each}
          </div>
        </section>
      {/if}
      {@render shelf(
        "Try a finished game",
        others.filter((it) => it.isShipped),
      )}
      {@render shelf(
        "Start from a template",
        others.filter((it) => !it.isShipped).toSorted((a, b) => +b.hasMap - +a.hasMap),
      )}
      <p class="small">Whichever you choose, you get a copy of your own in {folder}. Nothing leaves this computer.</p>
    {:catch error}
      <Notice trouble={troubleOf(error)} />
    {/await}
  {/if}
</main>

<style>
  header,
  main {
    padding-inline: max(32px, 50% - 540px);
  }
  header {
    padding-block: 18px 84px;
    background:
      radial-gradient(#ffffff14 1.5px, transparent 0) 0 0 / 26px 26px,
      linear-gradient(120deg, #15302b, #1c4d43);
    color: #fff;
    color-scheme: dark;
  }
  header.short {
    padding-bottom: 18px;
    margin-bottom: 70px;
  }
  h1 {
    margin-top: 34px;
    font-size: 48px;
  }
  header p {
    margin-top: 6px;
    color: #bcd6cf;
    font-size: 17px;
  }
  main {
    gap: 28px;
    margin-top: -46px;
    padding-bottom: 40px;
  }
  .ways {
    display: grid;
    grid-template-columns: 1fr 1fr;
    gap: 14px;
  }
  .way {
    justify-content: start;
    gap: 16px;
    padding: 20px;
    border-color: var(--line);
    border-radius: 14px;
    font-size: 14px;
    font-weight: 400;
    text-align: left;
    box-shadow: var(--shadow);
  }
  .way b {
    display: block;
    font-size: 16px;
  }
  .isOver {
    outline: 3px dashed var(--accent);
  }
  .shelf {
    display: grid;
    grid-template-columns: repeat(5, minmax(0, 1fr));
    gap: 12px;
  }
  .tile {
    flex-direction: column;
    align-items: start;
    justify-content: start;
    padding: 14px;
    border-color: var(--line);
    border-radius: 12px;
    font-size: 14px;
    font-weight: 400;
    text-align: left;
    overflow-wrap: anywhere;
  }
  .tile:hover {
    border-color: var(--accent);
  }
  .about {
    display: -webkit-box;
    overflow: hidden;
    -webkit-box-orient: vertical;
    -webkit-line-clamp: 3;
    line-clamp: 3;
  }
  .chip {
    margin-top: auto;
  }
</style>
