<script lang="ts">
  import {
    Circle,
    Eraser,
    Flag,
    Map,
    Minus,
    MousePointer2,
    Paintbrush,
    Plus,
    Settings2,
    Square,
    Trash2,
    Users,
  } from "../icons";
  import { Table } from "../../player/table";
  import type { Point } from "../../player/types";
  import { call, troubleOf } from "../api";
  import Notice from "../parts/Notice.svelte";
  import SideMark from "../parts/SideMark.svelte";
  import { place } from "../place.svelte";
  import { useSession } from "../session.svelte";
  import type { Edit, Game, Handle, Layout, Trouble } from "../types";
  import { opening, plain, spoken } from "../words";
  import AddMap from "./AddMap.svelte";
  import CoverDialog from "./CoverDialog.svelte";
  import MapCanvas from "./MapCanvas.svelte";
  import MapSettings from "./MapSettings.svelte";
  import { TERRAIN } from "./terrain";

  const TOOLS = { move: MousePointer2, terrain: Paintbrush, erase: Eraser, squad: Users, objective: Flag };
  const BRUSHES = { squares: Paintbrush, box: Square, disc: Circle, wall: Minus };
  /** What a map is given with its first objective, or nearly every game would end before its points were counted. */
  const ROUNDS = 6;
  const FIELDS: Record<string, string> = {
    unit: "Who",
    count: "How many",
    name: "Name",
    within: "Held within",
    points: "Points",
  };

  const { game }: { game: Game } = $props();
  const session = useSession();
  const map = $derived(game.scenarios.find((it) => it.key === place.part) ?? game.scenarios[0]);
  const scenario = $derived(map?.key);
  const version = $derived(session.state?.version);

  let drawn = $state.raw<{ scenario?: string; version?: string; layout?: Layout; trouble?: Trouble }>({});
  let loading: Promise<unknown> = Promise.resolve();
  let tool = $state<keyof typeof TOOLS>("move");
  let chosenId = $state("");
  let dialog = $state<"add" | "settings">();
  /** A stroke that waits to be told what cover does. */
  let firstCover = $state.raw<Edit[]>();
  const options = $state({ terrain: "", brush: "", mirrored: false, side: 0, count: 3, unit: "" });

  const layout = $derived(drawn.scenario === scenario ? drawn.layout : undefined);
  const idOf = (handle?: Handle) => (handle ? `${handle.key} ${handle.side}` : "");
  const chosen = $derived(layout?.handles.find((it) => idOf(it) === chosenId));
  const brushes = $derived(layout?.scenery.grid ? (["squares", "wall"] as const) : (["box", "disc", "wall"] as const));
  const brush = $derived(brushes.find((it) => it === options.brush) ?? brushes[0]);
  const terrains = $derived([
    ...(layout?.terrain ?? []),
    ...Object.keys(TERRAIN).filter((it) => !layout?.terrain.some((own) => plain(own) === it)),
  ]);
  const terrain = $derived(terrains.includes(options.terrain) ? options.terrain : (terrains[0] ?? ""));
  const unit = $derived((game.units.rows.find((it) => it.name === options.unit) ?? game.units.rows[0])?.name);
  const table = $derived(layout && new Table(layout.scenery));

  $effect(() => {
    const [asked, stopper] = [{ scenario, version }, new AbortController()];
    if (!scenario) return;
    loading = call<Layout>("map", { game: session.file, ...asked }, stopper).then(
      (layout) => (drawn = { ...asked, layout }),
      (error) =>
        stopper.signal.aborted || troubleOf(error).isStale || (drawn = { ...asked, trouble: troubleOf(error) }),
    );
    return () => stopper.abort();
  });

  const onThisMap = (edits: Edit[]) => edits.map((it) => (it.op === "set" ? it : { ...it, scenario }));

  async function edit(label: string, ...edits: Edit[]) {
    const announce = edits.some((it) => it.op === "lift" || it.op === "settle");
    const trouble = await session.edit(label, onThisMap(edits), { announce });
    await loading;
    return trouble;
  }

  /** A box whose text is refused goes back to what it had. */
  async function typedInto(box: HTMLInputElement, was: unknown, label: string, change: Edit) {
    if (await edit(label, change)) box.value = String(was);
  }

  async function onstroke(points: Point[]) {
    const [at, { mirrored, side, count }] = [points.at(-1), options];
    if (tool === "squad") return edit(`Place ${count} ${unit}`, { op: "place", at, side, unit: `${count} ${unit}` });
    if (tool === "objective" && layout?.isEndless) {
      const limit = { op: "settle", setting: "rounds", text: `${ROUNDS}` };
      return edit(`Place an objective, and count the points after ${ROUNDS} rounds`, { op: "place", at }, limit);
    }
    if (tool === "objective") return edit("Place an objective", { op: "place", at });
    if (tool === "erase") return edit("Erase terrain", { op: "paint", terrain, brush: "erase", points, mirrored });
    const kind = layout?.terrain.includes(terrain)
      ? []
      : [{ op: "set", key: ["terrain", terrain], value: TERRAIN[terrain] }];
    const edits = [...kind, { op: "paint", terrain, brush, points, mirrored }];
    const givesCover = kind[0]?.value?.inside ?? kind[0]?.value?.cover;
    if (givesCover && layout?.coverWays.length) return void (firstCover = onThisMap(edits));
    return edit(`Paint ${spoken(terrain)}`, ...edits);
  }

  const onlift = (handle: Handle) => edit(`Take out ${handle.label}`, { op: "lift", key: handle.key });
  const ondrag = (handle: Handle, start: Point, end: Point) =>
    edit(`Move ${handle.label}`, { op: "move", key: handle.key, side: handle.side ?? 0, start, end });
  const startAdding = () => (dialog = "add");
</script>

<div class="screen">
  {#if !scenario}
    <Notice
      icon={Map}
      title="No maps yet"
      words="On a map, whole armies move, take cover and hold objectives. Draw one on squares, on hexes or on an open table."
    >
      <button class="main" onclick={startAdding}><Plus />Add a map</button>
    </Notice>
  {:else}
    <div class="row">
      <h2>Map</h2>
      <select aria-label="Scenario" value={scenario} onchange={(it) => place.go("map", it.currentTarget.value)}>
        {#each game.scenarios as { key, name } (key)}<option value={key}>{opening(name)}</option>{/each}
      </select>
      <button class="icon" aria-label="Add a map" title="Add a map" onclick={startAdding}><Plus /></button>
      <span class="grow"></span>
      <div class="row tools" role="group" aria-label="Tools">
        {#each Object.entries(TOOLS) as [name, Icon] (name)}
          <button
            aria-pressed={tool === name}
            disabled={!layout}
            onclick={() => ((tool = name as typeof tool), (chosenId = ""))}
          >
            <Icon />{opening(name)}
          </button>
        {/each}
      </div>
    </div>
    {#if layout && table}<div class="card options row wrap">
        {#if tool === "terrain"}
          <select aria-label="Kind of terrain" bind:value={() => terrain, (it) => (options.terrain = it)}>
            {#each terrains as name (name)}<option value={name}>
                {opening(spoken(name))}{layout.terrain.includes(name) ? "" : `: ${TERRAIN[name]?.about}`}
              </option>{/each}
          </select>
          {#each brushes as name (name)}
            {const Icon = $derived(BRUSHES[name])}
            <button aria-pressed={brush === name} onclick={() => (options.brush = name)}>
              <Icon />{name === "squares" && layout.scenery.hexes ? "Hexes" : name === "wall" ? "Line" : opening(name)}
            </button>
          {/each}
        {:else if tool === "squad"}
          {#each layout.sides as name, side (side)}
            <button aria-pressed={options.side === side} onclick={() => (options.side = side)}>
              <SideMark sides={layout.sides} {side} />{opening(name)}
            </button>
          {/each}
          <input type="number" min="1" aria-label="How many" bind:value={options.count} />
          <select aria-label="Unit" bind:value={() => unit, (it) => (options.unit = it ?? "")}>
            {#each game.units.rows as { name } (name)}<option>{name}</option>{/each}
          </select>
        {:else if chosen}
          {#each Object.entries(chosen.fields) as [field, value] (chosenId + field)}
            <label class="row small">
              {FIELDS[field]}
              <input
                class={field}
                {value}
                onchange={(it) =>
                  typedInto(it.currentTarget, value, `Change ${chosen.label}`, {
                    op: "change",
                    key: chosen.key,
                    field,
                    text: it.currentTarget.value,
                  })}
              />
            </label>
          {/each}
          <button onclick={() => onlift(chosen)}><Trash2 />Take out</button>
        {:else if tool === "move"}
          {#each ["Width", "Height"] as name, way (name)}
            <label class="row small">
              {name}
              <input
                type="number"
                min="1"
                value={layout.size[way]}
                onchange={(it) =>
                  typedInto(it.currentTarget, layout.size[way], "Resize the map", {
                    op: "resize",
                    size: layout.size.with(way, it.currentTarget.valueAsNumber || 0),
                  })}
              />
            </label>
          {/each}
          <button onclick={() => (dialog = "settings")}><Settings2 />Settings</button>
        {/if}
        {#if (tool === "terrain" || tool === "erase") && layout.canMirror}
          <label class="row"><input type="checkbox" bind:checked={options.mirrored} />The same for every side</label>
        {/if}
        <span class="small grow hint">
          {#if tool === "move"}{chosen
              ? "Drag it, or use the arrow keys."
              : "Drag a squad or an objective, or click one to change it."}
          {:else if tool === "erase"}Drag over terrain to rub it out.
          {:else if tool !== "terrain"}Click where it goes.
          {:else if brush === "wall" && layout.scenery.hexes}Drag from a hex to its neighbour.
          {:else}Drag on the map.{/if}
        </span>
      </div>
      <div class="fill" aria-busy={drawn.version !== version} data-testid="map">
        <MapCanvas
          {layout}
          {table}
          tool={tool === "terrain" ? brush : tool === "squad" || tool === "objective" ? "place" : tool}
          {chosen}
          onchoose={(it) => (chosenId = idOf(it))}
          {onstroke}
          {ondrag}
          {onlift}
        />
      </div>
      <ul class="row wrap small key">
        {#each layout.sides as name, side (side)}<li class="row">
            {const cost = $derived(layout.costs[side])}
            <SideMark sides={layout.sides} {side} />{opening(name)}{cost
              ? `, costing ${cost.toLocaleString("en")}`
              : ""}
          </li>{/each}
        {#each Object.entries(Object.fromEntries(layout.scenery.features.map( (it) => [it.name, it.about] ))) as [name, about] (name)}
          <li class="row" title={about}>
            <i {@attach (it) => it.replaceChildren(table.swatch(name))}></i>{name}
          </li>
        {/each}
        {#if layout.handles.some((it) => it.zone.length)}<li>
            Squads in a dashed zone are placed by their player, unless you drag them.
          </li>{/if}
        <li>{layout.ending}</li>
        {#each layout.notes as note (note)}<li>{note}</li>{/each}
      </ul>
    {:else}
      <Notice
        busy={!drawn.trouble}
        title="Laying out the table"
        trouble={drawn.scenario === scenario ? drawn.trouble : undefined}
      >
        {#if drawn.trouble}<a class="button" href={place.link("file")}>Open the file</a>{/if}
      </Notice>
    {/if}
  {/if}
</div>

{#if dialog === "add"}<AddMap {game} onclose={() => (dialog = undefined)} />
{:else if dialog === "settings" && map && layout}<MapSettings {map} {layout} onclose={() => (dialog = undefined)} />
{:else if firstCover && layout}
  <CoverDialog
    ways={layout.coverWays}
    add={(rule) => session.edit("Add cover", [rule, ...(firstCover ?? [])], { quietly: true, announce: true })}
    onclose={() => (firstCover = undefined)}
  />
{/if}

<style>
  .screen {
    gap: 10px;
  }
  .tools {
    flex: none;
    gap: 4px;
  }
  .tools button {
    padding: 0 9px;
  }
  .options {
    min-height: 50px;
    padding: 8px 12px;
    font-size: 13px;
  }
  .options select {
    max-width: 230px;
  }
  .options input:not([type="checkbox"]) {
    width: 64px;
    color: var(--ink);
    font-size: 13px;
  }
  .options input:is(.unit, .name, .count) {
    width: 150px;
  }
  .hint {
    min-width: 100px;
    text-align: right;
  }
  .key {
    justify-content: center;
    gap: 2px 14px;
  }
  .key li {
    gap: 5px;
  }
  .key i {
    display: flex;
  }
  .key i :global(svg) {
    width: 14px;
  }
</style>
