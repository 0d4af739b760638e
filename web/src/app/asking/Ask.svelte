<script lang="ts">
  import { Map, MessageCircleQuestionMark } from "../icons";
  import { untrack } from "svelte";
  import Notice from "../parts/Notice.svelte";
  import { place } from "../place.svelte";
  import { useSession } from "../session.svelte";
  import type { Game } from "../types";
  import { opening } from "../words";
  import AnswerView from "./AnswerView.svelte";
  import { useJobs } from "./jobs.svelte";
  import Outcome from "./Outcome.svelte";
  import QuestionForm from "./QuestionForm.svelte";
  import { fightsOf, GROUPS, TITLES } from "./questions";

  /** These are asked as soon as they are looked at. */
  const QUICK = ["bout", "skirmish", "odds", "show", "validate"];

  const { game }: { game: Game } = $props();
  const [session, jobs] = [useSession(), useJobs()];
  const forms = session.catalogue.questions.filter((it) => !["replay", "report"].includes(it.name));
  const groups = [
    ...Object.entries(GROUPS).map(([group, titles]) => ({ group, names: Object.keys(titles) })),
    { group: "More", names: forms.map((it) => it.name).filter((it) => !(it in TITLES)) },
  ]
    .map(({ group, names }) => ({ group, names: names.filter((name) => forms.some((it) => it.name === name)) }))
    .filter((it) => it.names.length);

  const name = $derived(forms.some((it) => it.name === place.part) ? place.part : "bout");
  const titleOf = (name: string) => TITLES[name] ?? opening(name);
  for (const form of forms) untrack(() => jobs.of(form));
  const job = $derived(jobs.named(name));
  const needsAMap = $derived(fightsOf(job.form)?.bouts === false && !game.scenarios.length && !game.runs.length);

  $effect(() => {
    const asked = job;
    if (QUICK.includes(name) && !needsAMap) untrack(() => asked.asked || asked.run());
  });
</script>

<div class="ask">
  <nav aria-label="Questions">
    {#each groups as { group, names } (group)}
      <span class="eyebrow">{group}</span>
      {#each names as it (it)}
        <a href={place.link("ask", it)} aria-current={it === name ? "page" : undefined}>
          {titleOf(it)}{jobs.named(it).isBusy ? " …" : ""}
        </a>
      {/each}
    {/each}
  </nav>
  {#key name}
    <div class="screen grow">
      <div>
        <h2>{titleOf(name)}</h2>
        <p class="muted">{job.form.about}</p>
      </div>
      {#if needsAMap}
        <Notice icon={Map} title="This game has no maps yet" words="This question is about whole armies on a table.">
          <a class="button main" href={place.link("map")}>Add a map</a>
        </Notice>
      {:else}
        <QuestionForm {job} {game} action="Ask" />
        <Outcome
          {job}
          icon={MessageCircleQuestionMark}
          title="Ready when you are"
          words="Press Ask. The options can stay as they are."
          busy="Playing the games"
        >
          {#snippet answered(answer)}<AnswerView {job} {answer} />{/snippet}
        </Outcome>
      {/if}
    </div>
  {/key}
</div>

<style>
  .ask {
    display: flex;
    height: 100%;
  }
  nav {
    display: flex;
    flex: none;
    flex-direction: column;
    width: 236px;
    padding: 8px 4px 12px 14px;
    overflow: auto;
  }
  .eyebrow {
    padding: 13px 10px 3px;
  }
  nav a {
    padding: 5px 10px;
    border-radius: 8px;
    color: inherit;
    font-size: 13.5px;
    text-decoration: none;
  }
  nav a:hover {
    background: var(--sunk);
  }
  nav a[aria-current] {
    background: var(--paper);
    box-shadow: 0 0 0 1px var(--line);
    color: var(--accent);
    font-weight: 640;
  }
</style>
