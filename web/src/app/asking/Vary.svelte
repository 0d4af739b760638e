<!-- What a sweep varies, from menus: one thing, or two. -->
<script lang="ts">
  import { Plus, X } from "../icons";
  import type { Game } from "../types";
  import { plain, spoken } from "../words";

  let { game, sides, varied = $bindable() }: { game: Game; sides: string; varied: string[] } = $props();

  function span(cell: string): string | undefined {
    if (/^\d\+$/.test(cell)) return "2+..6+";
    if (/^d\d+$/i.test(cell)) return "d4..d12";
    return /^\d+$/.test(cell) ? `${Math.max(Math.min(1, +cell), +cell - 2)}..${+cell + 3}` : undefined;
  }

  /** Of the units in the fight, if that is known, and first those that an attack is made against. */
  const paths = $derived.by(() => {
    const isIn = (name: string) => new RegExp(`(^|[\\d_+])${plain(name).replace(/\W/g, ".")}`).test(plain(sides));
    const units = game.units.rows.filter((it) => isIn(it.name));
    const stats = [...(units.length ? units : game.units.rows.slice(0, 40)), ...game.weapons.rows.slice(0, 40)].flatMap(
      ({ name, cells }) =>
        Object.entries(cells).flatMap(([stat, cell]) =>
          span(cell) && !["cost", "squad"].includes(stat)
            ? [{ path: `${name}.${stat}`, words: `${name} ${spoken(stat)}`, values: span(cell) }]
            : [],
        ),
    );
    const rules = game.steps.flatMap((it) => it.steps).join(" ");
    const isRead = (path: string) => +rules.includes(`target.${path.split(".").at(-1)}`);
    return [
      ...stats.toSorted((a, b) => isRead(b.path) - isRead(a.path)),
      ...units.map(({ name }) => ({ path: `${name}.count`, words: `the number of ${name}`, values: "1..8" })),
      { path: "range", words: "the starting range", values: "1..12" },
      ...game.rulings.map(({ key }) => ({ path: key, words: `the ruling ${spoken(key)}`, values: "" })),
    ];
  });

  const item = (path = "", values = paths.find((it) => it.path === path)?.values) =>
    values ? `${path}=${values}` : path;
  const add = () =>
    (varied = [...varied, item(paths.find(({ path }) => !varied.some((it) => it.startsWith(path)))?.path)]);

  $effect(() => {
    if (!varied.length) add();
  });
</script>

<fieldset class="field">
  <legend>Vary</legend>
  {#each varied as text, place (place)}
    {const [path = "", values = ""] = $derived(text.split("="))}
    <div class="row">
      <select
        aria-label="What to vary"
        value={path}
        onchange={(it) => (varied = varied.with(place, item(it.currentTarget.value)))}
      >
        {#each paths as { path, words } (path)}<option value={path}>{words}</option>{/each}
        {#if !paths.some((it) => it.path === path)}<option>{path}</option>{/if}
      </select>
      <input
        aria-label="Over which values"
        placeholder="Every choice"
        title="Such as 4..8, d4..d12, 3+..6+ or 1,2,5"
        value={values}
        oninput={(it) => (varied = varied.with(place, item(path, it.currentTarget.value)))}
      />
      {#if varied.length > 1}
        <button
          type="button"
          class="icon"
          aria-label="Do not vary this"
          onclick={() => (varied = varied.toSpliced(place, 1))}
        >
          <X />
        </button>
      {:else}
        <button type="button" class="icon" aria-label="Vary a second thing" title="Vary a second thing" onclick={add}>
          <Plus />
        </button>
      {/if}
    </div>
  {/each}
</fieldset>

<style>
  select {
    width: 200px;
  }
  input {
    width: 110px;
  }
</style>
