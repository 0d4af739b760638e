<script lang="ts">
  import { SunMoon } from "../icons";

  let theme = $state(localStorage.getItem("theme"));
  $effect(() => void document.documentElement.style.setProperty("color-scheme", theme));

  function onclick() {
    const isDark = theme ? theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
    localStorage.setItem("theme", (theme = isDark ? "light" : "dark"));
  }
</script>

<button class="icon" aria-label="Light or dark" title="Light or dark" {onclick}><SunMoon /></button>
