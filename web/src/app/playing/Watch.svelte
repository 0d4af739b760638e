<script lang="ts">
  import { Film, SkipForward } from "../icons";
  import { Player } from "../../player/player";
  import Downloads from "../asking/Downloads.svelte";
  import { useJobs } from "../asking/jobs.svelte";
  import Outcome from "../asking/Outcome.svelte";
  import QuestionForm from "../asking/QuestionForm.svelte";
  import type { Answer, Game } from "../types";

  const { game }: { game: Game } = $props();
  const job = useJobs().named("replay");
  if (!job.asked) job.run();

  function next(answer: Answer) {
    job.values.number = String((answer.number ?? 0) + 1);
    job.run();
  }

  function mounted(host: HTMLElement, answer: Answer) {
    const player = new Player(host);
    if (answer.replay) player.load(answer.replay);
    return () => player.pause();
  }
</script>

<div class="screen">
  <h2 class="unseen">Watch a game</h2>
  <QuestionForm {job} {game} action="Find a game" terse />
  <Outcome
    {job}
    icon={Film}
    title="No game to watch yet"
    words="Choose a fight, and press Find a game."
    busy="Looking for such a game"
  >
    {#snippet answered(answer)}
      <div class="row" data-testid="answer">
        <p class="grow" title={answer.notes?.join(" ")}>{answer.headline}</p>
        <Downloads id={answer.id} name="game {answer.number}" endings={["gif", "png", "txt"]} />
        <button onclick={() => next(answer)}><SkipForward />Another</button>
      </div>
      <div class="player" {@attach (host) => mounted(host, answer)}></div>
    {/snippet}
  </Outcome>
</div>

<style>
  .screen {
    gap: 10px;
    padding-top: 14px;
  }
  p {
    font:
      520 17px/1.35 Fraunces,
      serif;
  }
  .row {
    gap: 16px;
  }
  .screen > .player {
    flex: 1 0 420px;
    height: 0;
  }
</style>
