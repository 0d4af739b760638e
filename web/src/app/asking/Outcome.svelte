<!-- A question before it is asked, while it is worked on, if it fails, and with its answer. -->
<script lang="ts">
  import type { Component, Snippet } from "svelte";
  import Banner from "../parts/Banner.svelte";
  import Notice from "../parts/Notice.svelte";
  import Warnings from "../parts/Warnings.svelte";
  import { place } from "../place.svelte";
  import type { Answer } from "../types";
  import type { Job } from "./jobs.svelte";

  interface Props {
    job: Job;
    icon?: Component;
    title: string;
    words: string;
    busy: string;
    answered: Snippet<[Answer]>;
  }
  const { job, icon, title, words, busy, answered }: Props = $props();
</script>

{#if job.isBusy}
  <Notice
    busy
    title={busy}
    words="{job.progress
      ? `${job.progress}. `
      : ''}Some take a minute or more. You can look at other screens meanwhile, or press Stop."
  />
{:else if job.trouble}
  <Notice trouble={job.trouble} />
{:else if job.answer}
  {#if job.applied}
    <Banner good trouble={{ cause: `Applied: ${job.applied}`, fix: "The answer below is from before that." }}>
      <a class="button" href={place.link("units")}>See who wins now</a>
    </Banner>
  {:else if job.staleness}
    <Banner mild trouble={{ cause: `Out of date: ${job.staleness}`, fix: "" }}>
      <button onclick={() => job.run(job.asked?.ending)}>Bring it up to date</button>
    </Banner>
  {/if}
  {#if job.answer.warnings.length === 1 && job.answer.warnings[0]}<Banner
      mild
      trouble={job.answer.warnings[0]}
    />{:else}<Warnings warnings={job.answer.warnings} />{/if}
  {@render answered(job.answer)}
{:else}
  <Notice {icon} {title} {words} />
{/if}
