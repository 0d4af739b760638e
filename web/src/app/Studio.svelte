<script lang="ts">
  import {
    Check,
    CircleAlert,
    Dices,
    FileCode,
    FileText,
    Film,
    Map,
    MessageCircleQuestionMark,
    Redo2,
    Sparkles,
    Swords,
    Table2,
    Undo2,
  } from "./icons";
  import { onMount, untrack } from "svelte";
  import Ask from "./asking/Ask.svelte";
  import { Jobs, provideJobs } from "./asking/jobs.svelte";
  import Report from "./asking/Report.svelte";
  import Abilities from "./editing/Abilities.svelte";
  import File from "./editing/File.svelte";
  import MapScreen from "./editing/MapScreen.svelte";
  import Rules from "./editing/Rules.svelte";
  import Units from "./editing/Units.svelte";
  import { LiveOdds } from "./odds/live.svelte";
  import OddsPanel from "./odds/OddsPanel.svelte";
  import Banner from "./parts/Banner.svelte";
  import Notice from "./parts/Notice.svelte";
  import Theme from "./parts/Theme.svelte";
  import Toast from "./parts/Toast.svelte";
  import { place } from "./place.svelte";
  import Play from "./playing/Play.svelte";
  import { Seat } from "./playing/seat.svelte";
  import Watch from "./playing/Watch.svelte";
  import { provideSession, Session } from "./session.svelte";
  import type { Catalogue } from "./types";
  import { opening } from "./words";

  const EDITING = { units: Table2, abilities: Sparkles, rules: Dices, map: Map, file: FileCode };
  const ASKING = { ask: MessageCircleQuestionMark, watch: Film, play: Swords, report: FileText };

  const props: { file: string; catalogue: Catalogue } = $props();
  const session = provideSession(untrack(() => new Session(props.file, props.catalogue)));
  const [jobs, odds, seat] = [provideJobs(new Jobs(session)), new LiveOdds(session), new Seat(session)];
  const { state, game } = $derived(session);
  const isEditing = $derived(!(place.screen in ASKING));

  onMount(() => session.watch());
  onMount(() => () => jobs.stopStale());
  $effect(() => {
    const version = state?.version;
    untrack(() => jobs.stopStale(version));
  });

  function onkeydown(event: KeyboardEvent) {
    const isTyping = (event.target as HTMLElement).closest("input:not([type=checkbox]), textarea, .cm-editor, dialog");
    const key = event.key.toLowerCase();
    if (!(event.ctrlKey || event.metaKey) || isTyping || !"zy".includes(key)) return;
    event.preventDefault();
    session.step(key === "y" || event.shiftKey ? "redo" : "undo");
  }

  function onbeforeunload(event: BeforeUnloadEvent) {
    if (session.typed || session.saving) event.preventDefault();
    if (session.typed) session.saveTyped();
  }
</script>

<svelte:window {onkeydown} {onbeforeunload} />
<svelte:head><title>{session.title} · fairfight</title></svelte:head>

<div class="studio">
  <nav aria-label="Screens">
    <a class="home" href="#/" title="All games"><img src="icon.svg" alt="" width="28" height="28" />Games</a>
    {#each [EDITING, ASKING] as screens, group (group)}
      <hr />
      {#each Object.entries(screens) as [screen, Icon] (screen)}
        <a href={place.link(screen)} aria-current={screen === place.screen ? "page" : undefined}>
          <Icon />{opening(screen)}
        </a>
      {/each}
    {/each}
  </nav>

  <header class="row">
    <h1 class="clipped">{session.title}</h1>
    <span class="small row grow" data-testid="saved">
      {#if session.silence || session.typed?.trouble}<CircleAlert />Not being saved
      {:else if session.saving || session.typed}Saving…
      {:else if state}<Check /><span class="clipped">Saved in {session.file}</span>{/if}
    </span>
    <button
      class="quiet"
      disabled={!state?.undo}
      title={state?.undo && `Undo: ${state.undo}`}
      onclick={() => session.step("undo")}
    >
      <Undo2 />Undo
    </button>
    <button
      class="quiet"
      disabled={!state?.redo}
      title={state?.redo && `Redo: ${state.redo}`}
      onclick={() => session.step("redo")}
    >
      <Redo2 />Redo
    </button>
    <Theme />
  </header>

  <main>
    {#if state && session.silence}<div class="silence"><Banner trouble={session.silence} /></div>{/if}
    <div class="panes">
      <div class="grow">
        {#if !state}
          <Notice busy={!session.silence} trouble={session.silence} title="Opening {session.file}">
            {#if session.silence}<a class="button" href="#/">See all games</a>{/if}
          </Notice>
        {:else if place.screen === "file" && state.text !== null}
          <File {odds} />
        {:else if state.mistake || !game}
          <Notice trouble={state.mistake ?? undefined}>
            {#if state.text !== null}<a class="button main" href={place.link("file")}>Mend it in the file</a>{/if}
            {#if state.undo}<button onclick={() => session.step("undo")}>Undo the last change</button>{/if}
          </Notice>
        {:else if place.screen === "abilities"}<Abilities {game} />
        {:else if place.screen === "rules"}<Rules {game} unread={odds.unreadStats} />
        {:else if place.screen === "map"}<MapScreen {game} />
        {:else if place.screen === "ask"}<Ask {game} />
        {:else if place.screen === "watch"}<Watch {game} />
        {:else if place.screen === "play"}<Play {game} {seat} />
        {:else if place.screen === "report"}<Report {game} />
        {:else}<Units {game} unread={odds.unreadStats} />{/if}
      </div>
      {#if isEditing && game}<OddsPanel
          {game}
          {odds}
          mapFirst={place.screen === "map" ? place.part || game.scenarios[0]?.key : ""}
        />{/if}
    </div>
  </main>
  <Toast />
</div>

<style>
  .studio {
    display: grid;
    grid-template: 52px minmax(0, 1fr) / 76px minmax(0, 1fr);
    height: 100vh;
    min-width: 1000px;
  }
  nav {
    grid-row: span 2;
    display: flex;
    flex-direction: column;
    gap: 2px;
    padding: 6px 6px;
    overflow: auto;
    background: light-dark(#15302b, #0d1614);
  }
  nav a {
    display: flex;
    flex-direction: column;
    align-items: center;
    gap: 3px;
    padding: 8px 0 6px;
    border-radius: 10px;
    color: #a9c4bd;
    font-size: 11px;
    font-weight: 550;
    text-decoration: none;
    outline-color: #fff;
  }
  nav a:hover {
    color: #fff;
  }
  nav a[aria-current] {
    background: #ffffff22;
    color: #fff;
    font-weight: 700;
  }
  nav a :global(svg.lucide) {
    width: 20px;
    height: 20px;
    stroke-width: 1.75;
  }
  hr {
    width: 36px;
    margin: 5px auto;
    border: 0;
    border-top: 1px solid #ffffff22;
  }
  header {
    padding: 0 12px 0 20px;
    border-bottom: 1px solid var(--line);
    background: var(--paper);
  }
  h1 {
    max-width: 50%;
    margin-right: 8px;
    font-size: 19px;
    line-height: 1.5;
  }
  main {
    display: flex;
    flex-direction: column;
  }
  .panes {
    display: flex;
    flex: 1;
    min-height: 0;
  }
  .silence {
    padding: 10px 20px 0;
  }
</style>
