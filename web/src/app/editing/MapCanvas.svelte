<!-- The map under the pointer or the keys. It says what was drawn, placed or dragged, and changes nothing itself. -->
<script lang="ts">
  import { initials, inkOn, NOBODYS, outline, sideColours } from "../../player/sides";
  import { HEX_HEIGHT, type Table } from "../../player/table";
  import type { Point } from "../../player/types";
  import type { Handle, Layout } from "../types";

  interface Props {
    layout: Layout;
    table: Table;
    /** "move", "place", or a brush. */
    tool: string;
    chosen?: Handle;
    onchoose: (handle?: Handle) => void;
    onstroke: (points: Point[]) => Promise<unknown>;
    ondrag: (handle: Handle, start: Point, end: Point) => Promise<unknown>;
    onlift: (handle: Handle) => void;
  }
  const { layout, table, tool, chosen, onchoose, onstroke, ondrag, onlift }: Props = $props();

  const WAYS: Record<string, Point> = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };
  const { scenery } = $derived(layout);

  const colours = $derived(sideColours(layout.sides));
  const marks = $derived(initials(layout.handles.flatMap((it) => it.unit ?? [])));
  const radius = $derived(
    scenery.grid ? Math.min(30, 0.37 * table.scale) : layout.handles.flatMap((it) => it.points).length > 60 ? 9 : 14,
  );

  /** It stays in view until the map has caught up with it. */
  let stroke = $state<{ points: Point[]; handle?: Handle; isSent?: boolean }>();
  let cursor = $state.raw<Point>();

  /** The middle of the square or hex that a point is in. */
  function middle([x, y]: Point): Point {
    if (!scenery.hexes) return [Math.floor(x) + 0.5, Math.floor(y) + 0.5];
    const row = Math.round((y - 0.5) / HEX_HEIGHT);
    const shift = Math.abs(row % 2) / 2;
    return [Math.floor(x - shift) + 0.5 + shift, 0.5 + row * HEX_HEIGHT];
  }

  function stepped([x, y]: Point, [across, up]: Point): Point {
    const isSetIn = Math.round((y - 0.5) / HEX_HEIGHT) % 2;
    const to: Point = scenery.hexes && up ? [x + (isSetIn ? -0.5 : 0.5), y + up * HEX_HEIGHT] : [x + across, y + up];
    return to[0] >= 0 && to[1] >= 0 && to[0] <= scenery.width - +!!scenery.hexes * 0.4 && to[1] <= scenery.height
      ? to
      : [x, y];
  }

  function extend(to: Point) {
    const from = stroke?.points.at(-1);
    if (!stroke || !from || stroke.isSent) return;
    const count = ["squares", "erase"].includes(tool)
      ? Math.ceil(Math.hypot(to[0] - from[0], to[1] - from[1]) / 0.25)
      : 0;
    if (!count) stroke.points = [...stroke.points.slice(0, ["squares", "erase"].includes(tool) ? undefined : 1), to];
    for (let step = 1; step <= count; step++)
      stroke.points.push(
        [0, 1].map((it) => (from[it] ?? 0) + (((to[it] ?? 0) - (from[it] ?? 0)) * step) / count) as Point,
      );
  }

  async function finish() {
    if (!stroke || stroke.isSent) return;
    const mine = Object.assign(stroke, { isSent: true });
    const [start, end] = [mine.points[0], mine.points.at(-1)];
    if (!mine.handle) await onstroke($state.snapshot(mine.points));
    else if (start && end && Math.hypot(end[0] - start[0], end[1] - start[1]) * table.scale > 6)
      await ondrag(mine.handle, start, end);
    if (stroke === mine) stroke = undefined;
  }

  function press(event: PointerEvent, handle?: Handle) {
    if (event.button) return;
    cursor = undefined;
    if (tool === "move") onchoose(handle);
    if (tool !== "move" || handle) stroke = { points: [table.under(event)], handle };
  }

  /** Arrows move a cursor, and Enter presses or lets go. */
  function onkeydown(event: KeyboardEvent) {
    const way = WAYS[event.key];
    const whole: Point = [Math.floor(scenery.width / 2), Math.floor(scenery.height / 2)];
    const at = cursor ?? (scenery.grid ? middle(whole) : whole);
    if (event.key === "Escape") stroke = undefined;
    if (tool === "move" || !(way || event.key === "Enter" || event.key === " ")) return;
    event.preventDefault();
    cursor = way ? stepped(at, way) : at;
    const point: Point =
      tool === "wall" && scenery.grid && !scenery.hexes ? [cursor[0] - 0.5, cursor[1] - 0.5] : cursor;
    if (way) return extend(point);
    const isTheEnd = stroke && !stroke.isSent;
    if (!isTheEnd) stroke = { points: [point] };
    if (isTheEnd || !["box", "disc", "wall"].includes(tool)) finish();
  }

  function onHandleKey(event: KeyboardEvent, handle: Handle) {
    const [way, [at]] = [WAYS[event.key], handle.points];
    if (way && at) ondrag(handle, at, stepped(at, way));
    else if (event.key === "Delete" || event.key === "Backspace") onlift(handle);
    else return;
    event.preventDefault();
  }

  const isSame = (one?: Handle, other?: Handle) =>
    !!one && one.key.join() === other?.key.join() && one.side === other.side;
  const boxOf = ([x, y]: Point, [toX, toY]: Point) => `M${x} ${y}H${toX}V${toY}H${x}Z`;

  const sketch = $derived.by(() => {
    const points = stroke?.points.map((at) => table.place(at)) ?? [];
    const [start, end] = [points[0], points.at(-1)];
    if (!stroke || !start || !end) return {};
    const [across, down] = [end[0] - start[0], end[1] - start[1]];
    if (stroke.handle) return { shift: `translate(${across} ${down})` };
    if (tool === "box") return { d: boxOf(start, end) };
    if (tool === "disc") return { d: outline(0, Math.hypot(across, down)), about: `translate(${start})` };
    if (tool === "wall" || !scenery.grid) return { d: `M${points.join("L")}`, isALine: true };
    return { d: [...new Set(stroke.points.map((at) => table.cell(middle(at))))].join("") };
  });
</script>

<svelte:window
  onpointermove={(event) => stroke && !cursor && extend(table.under(event))}
  onpointerup={() => cursor || finish()}
/>

<!-- svelte-ignore a11y_no_noninteractive_tabindex, a11y_no_noninteractive_element_interactions -->
<svg
  class="board {tool}"
  viewBox={table.viewBox}
  role="application"
  aria-label="The map"
  tabindex={tool === "move" ? -1 : 0}
  onpointerdown={(event) => press(event)}
  {onkeydown}
>
  <g {@attach (it: Element) => it.replaceChildren(table.layer)} />
  {#each layout.handles as handle (`${handle.key} ${handle.side}`)}
    {const colour = $derived(colours[handle.side ?? -1] ?? NOBODYS)}
    {const [corner, farCorner] = $derived(handle.zone.map((at) => table.place(at)))}
    {#if corner && farCorner}<path class="zone" d={boxOf(corner, farCorner)} stroke={colour} />{/if}
    <g
      class={["handle", { chosen: isSame(handle, chosen) }]}
      role="button"
      tabindex={tool === "move" ? 0 : -1}
      aria-label="{handle.label}{handle.side === null ? '' : `, ${layout.sides[handle.side]}`}"
      transform={isSame(handle, stroke?.handle) ? sketch.shift : undefined}
      onpointerdown={(event) => (event.stopPropagation(), press(event, handle))}
      onfocus={() => onchoose(handle)}
      onkeydown={(event) => onHandleKey(event, handle)}
    >
      <title>{handle.label}</title>
      {#each handle.points as at, place (place)}
        <g transform="translate({table.place(at)})">
          <circle class="halo" r={radius + 8} />
          {#if handle.unit}
            {const mark = $derived(marks.get(handle.unit) ?? "")}
            <path d={outline(handle.side, radius)} fill={colour} />
            <text font-size={radius * (mark.length > 1 ? 0.95 : 1.15)} fill={inkOn(colour)}>{mark}</text>
          {:else}
            <path d="M-5 14v-28l20 8l-20 8" fill="#e0b52c" />
          {/if}
        </g>
      {/each}
    </g>
  {/each}
  {#if sketch.d}<path class={["sketch", { line: sketch.isALine }]} d={sketch.d} transform={sketch.about} />{/if}
  {#if cursor && tool !== "move"}<path
      class="sketch"
      transform="translate({table.place(cursor)})"
      d="M-16 0H16M0 -16V16"
    />{/if}
</svg>

<style>
  svg {
    width: 100%;
    height: 100%;
    border-radius: 12px;
    cursor: crosshair;
    touch-action: none;
  }
  svg.move {
    cursor: default;
  }
  svg.move,
  svg:not(:focus-visible) {
    outline: 0;
  }
  .handle {
    outline: 0;
    pointer-events: none;
  }
  .move .handle {
    cursor: grab;
    pointer-events: auto;
  }
  .handle path {
    stroke: light-dark(#23272e, #0c0f12);
    stroke-width: 1.5;
    stroke-linejoin: round;
  }
  .halo {
    fill: transparent;
  }
  .chosen .halo {
    fill: color-mix(in srgb, var(--accent) 25%, transparent);
    stroke: var(--accent);
    stroke-width: 2;
  }
  .zone {
    fill: none;
    stroke-width: 2;
    stroke-dasharray: 10 7;
  }
  .sketch {
    fill: color-mix(in srgb, var(--accent) 30%, transparent);
    stroke: var(--accent);
    stroke-width: 3;
    pointer-events: none;
  }
  .sketch.line {
    fill: none;
    stroke-width: 7;
    stroke-linecap: round;
    stroke-linejoin: round;
  }
</style>
