<script lang="ts">
  import { X } from "../icons";
  import { useSession } from "../session.svelte";
  import Banner from "./Banner.svelte";

  const SHOWN_MS = 6000;
  const session = useSession();
  const { toast } = $derived(session);
  const dismiss = () => (session.toast = undefined);

  $effect(() => {
    const timer = toast?.words ? window.setTimeout(dismiss, SHOWN_MS) : undefined;
    return () => window.clearTimeout(timer);
  });
</script>

<svelte:window onhashchange={() => toast?.trouble && dismiss()} />

<div class="toast" aria-live="polite">
  {#if toast?.trouble}
    <Banner trouble={{ ...toast.trouble, cause: `Not changed: ${toast.trouble.cause}`, where: "" }}>
      <button class="icon" aria-label="Dismiss" onclick={dismiss}><X /></button>
    </Banner>
  {:else if toast}
    <p class="row">
      <span class="grow">{toast.words}</span>
      {#if toast.canUndo}<button onclick={() => session.step("undo")}>Undo</button>{/if}
    </p>
  {/if}
</div>

<style>
  .toast {
    position: fixed;
    bottom: 44px;
    left: calc(50% - 130px);
    z-index: 9;
    max-width: 600px;
    border-radius: 10px;
    box-shadow: var(--shadow);
    translate: -50%;
  }
  p {
    min-height: 42px;
    padding: 6px 16px;
    border-radius: 10px;
    background: var(--ink);
    color: var(--paper);
    font-size: 13px;
  }
  p button {
    min-height: 26px;
    margin-right: -8px;
    color: var(--ink);
  }
</style>
