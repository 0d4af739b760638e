<script lang="ts">
  import type { Snippet } from "svelte";
  import type { Trouble } from "../types";
  import Banner from "./Banner.svelte";

  interface Props {
    title: string;
    action: string;
    /** It closes unless this gives a trouble. */
    submit: () => Promise<Trouble | undefined> | undefined;
    onclose: () => void;
    children: Snippet;
    others?: Snippet;
  }
  const { title, action, submit, onclose, children, others }: Props = $props();
  let dialog: HTMLDialogElement;
  let trouble = $state.raw<Trouble>();

  async function onsubmit(event: SubmitEvent) {
    event.preventDefault();
    if (!(trouble = await submit())) dialog?.close();
  }
</script>

<dialog class="card" aria-label={title} bind:this={dialog} {onclose} {@attach (it) => it.showModal()}>
  <form class="stack" {onsubmit}>
    <h2>{title}</h2>
    {@render children()}
    {#if trouble}<Banner trouble={{ ...trouble, where: "" }} />{/if}
    <div class="row">
      <span class="grow">{@render others?.()}</span>
      <button type="button" onclick={() => dialog.close()}>Cancel</button>
      <button class="main">{action}</button>
    </div>
  </form>
</dialog>

<style>
  dialog {
    width: 580px;
    padding: 22px 24px;
    color: inherit;
    box-shadow: var(--shadow);
  }
  dialog::backdrop {
    background: #0b0e1288;
  }
  form {
    gap: 16px;
  }
</style>
