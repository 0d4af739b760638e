/** A map's ground and terrain, as SVG. The replay player and the studio's map editor both draw on it. */

import { svg } from "./dom";
import { polygon } from "./sides";
import type { Feature, Point, Scenery } from "./types";

export const HEX_HEIGHT = Math.sqrt(3) / 2;
const LONGEST_SIDE = 1000;
const MARGIN = 18;
const MOST_HEXES = 2500;

/** Each kind of terrain has a hue and a pattern. The first of its effects picks them, unless they are taken. */
const LOOKS: Record<string, [string, string]> = {
  blocks: ["#6b7078", "M0 0L12 12M12 0L0 12"],
  hides: ["#3f8f5a", "M3 8l3-5 3 5z"],
  covers: ["#8a9a3a", "M-1 7l8-8M5 13l8-8"],
  raises: ["#b8894a", "M2 8l4-4 4 4"],
  slows: ["#3d97b8", "M0 6q3-3 6 0t6 0"],
  spare1: ["#9a6fc0", "M6 4v4M4 6h4"],
  spare2: ["#c8705a", "M0 6h12"],
  spare3: ["#4fa59a", "M6 0v12"],
  spare4: ["#b89b2e", "M5 5h2v2h-2z"],
};
/** By its effects alone, water would be drawn as a wall, and mud as water. */
const BY_NAME: [RegExp, [string, string]][] = [
  [/^(water|river|lake|pond|sea)s?$/i, ["#2f7fd0", "M0 3q3-3 6 0t6 0M0 9q3-3 6 0t6 0"]],
  [/^(mud|bog|marsh|swamp)s?$/i, ["#86613c", "M1 3h4M7 9h4"]],
];

export class Table {
  readonly scale: number;
  readonly viewBox: string;
  /** The ground, and then the features. */
  readonly layer = svg("g");
  readonly features: SVGElement[];
  private readonly looks = new Map<string, { colour: string; fill: string }>();

  constructor(readonly scenery: Scenery) {
    this.scale = LONGEST_SIDE / Math.max(scenery.width, scenery.height);
    const [width, height] = [scenery.width * this.scale, scenery.height * this.scale];
    this.viewBox = `${-MARGIN} ${-MARGIN} ${width + 2 * MARGIN} ${height + 2 * MARGIN}`;
    this.layer.append(this.patterns(), svg("rect", { class: "ground", width, height, rx: 6 }));
    this.layer.append(svg("path", { class: scenery.grid ? "squares" : "squares faint", d: this.ruling() }));
    this.features = scenery.features.map((feature) => this.drawn(feature));
    for (const feature of this.features) this.layer.append(feature);
  }

  /** From the table's measures, which go up, to the picture's, which go down. */
  place([x, y]: Point): Point {
    return [x * this.scale, (this.scenery.height - y) * this.scale];
  }

  /** The point of the table that a pointer is over. */
  under(event: MouseEvent): Point {
    const point = new DOMPoint(event.clientX, event.clientY).matrixTransform(this.layer.getScreenCTM()?.inverse());
    return [point.x / this.scale, this.scenery.height - point.y / this.scale];
  }

  /** A sample of a kind of terrain, for a key. */
  swatch(name: string): SVGElement {
    const look = this.looks.get(name);
    const paint = look ? { fill: look.fill, stroke: look.colour } : { class: "site" };
    const patch = svg("rect", { x: 1, y: 1, width: 22, height: 22, rx: look ? 4 : 11 });
    for (const [key, value] of Object.entries(paint)) patch.setAttribute(key, value);
    return svg("svg", { viewBox: "0 0 24 24", "aria-hidden": "true" }, [patch]);
  }

  /** The outline of the square or hex that has this middle. */
  cell(middle: Point): string {
    const [x, y] = this.place(middle);
    const shape = this.scenery.hexes
      ? polygon(6, this.scale / 2 / HEX_HEIGHT)
      : polygon(4, this.scale / Math.SQRT2, 1 / 8);
    return shape.replace(
      /(-?[\d.]+) (-?[\d.]+)/g,
      (_, across, down) => `${(x + +across).toFixed(1)} ${(y + +down).toFixed(1)}`,
    );
  }

  private patterns(): SVGElement {
    const [free, id] = [new Set(Object.keys(LOOKS)), `terrain-${Math.random().toString(36).slice(2)}`];
    const [patterns, hues] = [svg("defs"), new Set<string>()];
    for (const { name, effects } of this.scenery.features) {
      if (this.looks.has(name) || isSite(effects)) continue;
      const spares = [...free].reverse();
      const kind = Object.keys(LOOKS).find((it) => effects.includes(it) && free.has(it)) ?? spares[0] ?? "blocks";
      const own = BY_NAME.find(([names, [hue]]) => names.test(name) && !hues.has(hue))?.[1];
      const [colour, d] = own ?? LOOKS[kind] ?? ["", ""];
      if (own) hues.add(colour);
      else free.delete(kind);
      patterns.append(
        svg("pattern", { id: `${id}-${this.looks.size}`, width: 12, height: 12, patternUnits: "userSpaceOnUse" }, [
          svg("rect", { width: 12, height: 12, fill: colour, opacity: effects.includes("blocks") ? 0.55 : 0.22 }),
          svg("path", { d, stroke: colour, fill: "none", "stroke-width": 1.2, opacity: 0.8 }),
        ]),
      );
      this.looks.set(name, { colour, fill: `url(#${id}-${this.looks.size})` });
    }
    return patterns;
  }

  /** The squares or hexes. A table that is measured by ruler has faint lines, a round number apart. */
  private ruling(): string {
    const { width, height, grid, hexes } = this.scenery;
    if (hexes) {
      const rows = width * height > MOST_HEXES ? 0 : Math.round((height - 1) / HEX_HEIGHT) + 1;
      const row = (up: number) =>
        Array.from({ length: width - (up % 2) }, (_, across) =>
          this.cell([across + 0.5 + (up % 2) / 2, 0.5 + up * HEX_HEIGHT]),
        );
      return Array.from({ length: rows }, (_, up) => row(up).join("")).join("");
    }
    const step = grid ? 1 : ([1, 2, 5, 10, 20, 50, 100].find((it) => it * this.scale >= 30) ?? 500);
    const lines = [];
    for (let x = step; x < width; x += step) lines.push(`M${x * this.scale} 0v${height * this.scale}`);
    for (let y = step; y < height; y += step) lines.push(`M0 ${(height - y) * this.scale}h${width * this.scale}`);
    return lines.join("");
  }

  private drawn(feature: Feature): SVGElement {
    const [first = [0, 0]] = feature.points;
    const [[x, y], [farX, farY]] = [this.place(first), this.place(feature.points.at(-1) ?? first)];
    const title = svg("title", {}, [[feature.label || feature.name, feature.about].filter(Boolean).join(": ")]);
    const look = this.looks.get(feature.name);
    if (!look) {
      const r = Math.max(feature.radius * this.scale, 10);
      const name = svg("text", { x, y: y + Math.min(r, 60) + 15 }, [feature.label || feature.name]);
      return svg("g", { class: "place" }, [title, svg("circle", { class: "site", cx: x, cy: y, r }), name]);
    }
    const paint = { fill: look.fill, stroke: look.colour, class: "terrain" };
    if (feature.shape === "wall") {
      const dashes = feature.effects.some((it) => it === "blocks" || it === "hides") ? "none" : "2 9";
      return svg(
        "path",
        { d: `M${x} ${y}L${farX} ${farY}`, stroke: look.colour, "stroke-dasharray": dashes, class: "wall" },
        [title],
      );
    }
    if (feature.shape === "box")
      return svg("rect", { x, y: farY, width: farX - x, height: y - farY, ...paint }, [title]);
    if (this.scenery.hexes && Math.abs(feature.radius - 0.5) < 0.05)
      return svg("path", { d: this.cell(first), ...paint }, [title]);
    return svg("circle", { cx: x, cy: y, r: feature.radius * this.scale, ...paint }, [title]);
  }
}

function isSite(effects: string[]): boolean {
  return effects.includes("objective") || effects.includes("base");
}
