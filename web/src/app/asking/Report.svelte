<script lang="ts">
  import { Download, ExternalLink, FileText } from "../icons";
  import { useSession } from "../session.svelte";
  import type { Game } from "../types";
  import { useJobs } from "./jobs.svelte";
  import Outcome from "./Outcome.svelte";
  import QuestionForm from "./QuestionForm.svelte";

  const { game }: { game: Game } = $props();
  const session = useSession();
  const job = useJobs().named("report");
  if (!job.asked) job.values.quick = true;
  let ending = $state(job.asked?.ending ?? "html");
</script>

<div class="screen">
  <div>
    <h2>Make the report</h2>
    <p class="muted">
      The verdict, what is wrong, what to change and the evidence, to send to playtesters or a publisher.
    </p>
  </div>
  <QuestionForm {job} {game} action="Make it" terse run={() => job.run(ending)}>
    <label class="field">
      <span>Kind of file</span>
      <select bind:value={ending}>
        <option value="html">A web page</option><option value="pdf">A PDF</option>
      </select>
    </label>
  </QuestionForm>
  <Outcome
    {job}
    icon={FileText}
    title="No report yet"
    words="Press Make it. A quick one takes some seconds, and a full one some minutes."
    busy="Writing the report"
  >
    {#snippet answered({ id, headline })}
      {const made = $derived(job.asked?.ending)}
      <div class={["row verdict", { "out-of-date": job.staleness }]} data-testid="answer">
        <p class="grow">{headline}</p>
        <a class="button" href="files/{id}.{made}" target="_blank"><ExternalLink />Open</a>
        <a class="button main" href="files/{id}.{made}" download="{session.title} report.{made}">
          <Download />Download
        </a>
      </div>
      <iframe class={["card", { "out-of-date": job.staleness }]} title="The report" src="files/{id}.{made}"></iframe>
    {/snippet}
  </Outcome>
</div>

<style>
  .verdict p {
    font:
      520 17px/1.35 Fraunces,
      serif;
  }
  iframe {
    flex: 1 0 640px;
    width: 100%;
  }
</style>
