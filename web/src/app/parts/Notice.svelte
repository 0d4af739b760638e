<!-- In place of what is empty, busy or has failed. It always says what to do. -->
<script lang="ts">
  import { CircleAlert, Dices } from "../icons";
  import type { Component, Snippet } from "svelte";
  import type { Trouble } from "../types";
  import { opening } from "../words";

  interface Props {
    title?: string;
    words?: string;
    busy?: boolean;
    trouble?: Trouble;
    icon?: Component;
    children?: Snippet;
  }
  const { title = "", words = "", busy = false, trouble, icon = Dices, children }: Props = $props();
  const Icon = $derived(trouble ? CircleAlert : icon);
</script>

<div class={["notice fill", { busy, failed: trouble }]} role={trouble ? "alert" : "status"}>
  <span class="picture"><Icon /></span>
  <h2>{opening(trouble?.cause ?? title)}</h2>
  {#if trouble?.where}<code>{trouble.where}</code>{/if}
  {#if trouble?.fix || words}<p class="muted">{trouble?.fix ?? words}</p>{/if}
  <div class="row wrap">{@render children?.()}</div>
</div>

<style>
  .notice {
    display: flex;
    flex-direction: column;
    align-items: center;
    justify-content: center;
    gap: 10px;
    max-width: 560px;
    min-height: 260px;
    height: 100%;
    margin: 0 auto;
    padding: 24px;
    text-align: center;
  }
  p {
    white-space: pre-line;
  }
  h2 {
    font-size: 19px;
  }
  .row {
    justify-content: center;
    margin-top: 4px;
  }
  .failed .picture {
    background: color-mix(in srgb, var(--bad) 12%, var(--paper));
    color: var(--bad);
  }
  .busy .picture :global(svg) {
    animation: tumble 1.4s ease-in-out infinite;
  }
  @keyframes tumble {
    to {
      rotate: 360deg;
    }
  }
</style>
