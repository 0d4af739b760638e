/** The pieces of one fight on its table, at any frame. */

import { html, svg } from "./dom";
import { initials, inkOn, NOBODYS, outline, sideColours } from "./sides";
import { Table } from "./table";
import type { Fight, Frame, Piece, Point, Scenery, Standing } from "./types";

/** A bout has no map. Its figures stand in a square 1 wide, which is stretched over this. */
const NO_MAP: Scenery = { width: 1, height: 0.56, grid: false, features: [], sizes: {} };
const MOST_NAMED = 8;

interface Token {
  group: SVGGElement;
  bar: SVGRectElement;
  title: SVGTitleElement;
  radius: number;
}

export class Board {
  readonly table: Table;
  readonly picture: SVGSVGElement;
  /** Over all else, for whoever mounts the player to draw on. */
  readonly overlay = svg("g");
  readonly colours: string[];
  private readonly traces = svg("g", { class: "traces" });
  private readonly tokens: Token[];
  private readonly marks: Map<string, string>;
  private standings = new Map<number, Standing | null>();

  constructor(private readonly fight: Fight) {
    this.table = new Table(fight.scenery ?? NO_MAP);
    this.colours = sideColours(fight.sides);
    this.marks = initials(fight.pieces.map((piece) => piece.unit));
    this.tokens = fight.pieces.map((piece) => this.token(piece));
    const pieces = svg(
      "g",
      {},
      this.tokens.map((token) => token.group),
    );
    const layers = [this.table.layer, pieces, this.traces, this.overlay];
    const about = { role: "group", "aria-label": fight.scenery ? "The map" : "The two sides" };
    this.picture = svg("svg", { class: "board", viewBox: this.table.viewBox, ...about }, layers);
  }

  /** Where a piece is in the picture, and how large. */
  spot(piece: number): { at: Point; radius: number } | null {
    const standing = this.standings.get(piece);
    return standing ? { at: this.place(standing.at), radius: this.tokens[piece]?.radius ?? 0 } : null;
  }

  /** Each unit's letters, and each kind of terrain. */
  key(): HTMLElement {
    const units = [...this.marks].map(([unit, mark]) => html("li", {}, [html("b", {}, [mark]), unit]));
    const kinds = new Map(this.table.scenery.features.map((feature) => [feature.name, feature.about]));
    const terrain = [...kinds].map(([name, title]) => html("li", { title }, [this.table.swatch(name), name]));
    return html("ul", { class: "key", "aria-label": "Key" }, [...units, ...terrain]);
  }

  show(number: number): void {
    const [frame, before] = [this.fight.frames[number], this.standings];
    if (!frame) return;
    this.standings = new Map(this.fight.frames.slice(0, number + 1).flatMap((it) => it.changes));
    this.tokens.forEach((_, piece) => {
      const standing = this.standings.get(piece) ?? null;
      if (standing !== before.get(piece)) this.stand(piece, standing);
    });
    this.showGround(frame);
    this.traces.replaceChildren();
    for (const [piece, path] of frame.moves) {
      const points = path.map((at) => this.place(at)).join(" ");
      this.traces.append(svg("polyline", { class: "trail", points, stroke: this.colourOf(this.fight.pieces[piece]) }));
    }
    for (const [, from, to] of frame.attacks) this.traces.append(this.strike(this.place(from), this.place(to)));
    const was = new Map(this.fight.frames.slice(0, number).flatMap((it) => it.changes));
    for (const [piece, now] of frame.changes) {
      const [change, spot] = [(now?.health ?? NaN) - (was.get(piece)?.health ?? NaN), this.spot(piece)];
      if (!change || !spot) continue;
      const at = { x: spot.at[0] + spot.radius, y: spot.at[1] - spot.radius };
      this.traces.append(svg("text", { class: "change", ...at }, [change < 0 ? `−${-change}` : `+${change}`]));
    }
  }

  private place(at: Point): Point {
    return this.table.place(this.fight.scenery ? at : [at[0], at[1] * NO_MAP.height]);
  }

  private colourOf(piece?: Piece): string {
    return this.colours[piece?.side ?? -1] ?? NOBODYS;
  }

  private radiusOf(piece: Piece): number {
    const { scenery, pieces } = this.fight;
    const alike = pieces.filter((other) => other.side === piece.side).length;
    if (!scenery) return Math.min(30, 210 / Math.min(alike, Math.max(MOST_NAMED, Math.sqrt(3 * alike))));
    if (scenery.grid) return Math.min(30, 0.37 * this.table.scale);
    const size = Object.hasOwn(scenery.sizes, piece.unit) ? (scenery.sizes[piece.unit] ?? 0) * this.table.scale : 0;
    return Math.max(size, Math.min(16, Math.max(8, 100 / Math.sqrt(pieces.length))));
  }

  private token(piece: Piece): Token {
    const [radius, colour, mark] = [this.radiusOf(piece), this.colourOf(piece), this.marks.get(piece.unit) ?? ""];
    const size = Math.min(radius, 30) * (mark.length > 1 ? 0.95 : 1.15);
    const strip = { x: -radius, y: radius + 3, height: Math.min(6, Math.max(3, radius / 4)), rx: 2 };
    const [bar, title] = [svg("rect", { class: "left", ...strip }), svg("title")];
    const arm = Math.min(radius, 16) * 0.5;
    const group = svg("g", {}, [
      title,
      svg("path", {
        class: "cross",
        d: `M${-arm} ${-arm}L${arm} ${arm}M${arm} ${-arm}L${-arm} ${arm}`,
        stroke: colour,
      }),
      svg("g", { class: piece.isThing ? "body thing" : "body" }, [
        svg("path", { d: outline(piece.side, radius), fill: colour }),
        svg("text", { "font-size": size, fill: inkOn(colour) }, [mark]),
        ...(piece.health > 1 ? [svg("rect", { class: "lost", width: 2 * radius, ...strip }), bar] : []),
        svg("path", { class: "pennant", d: `M${radius * 0.6} ${-radius * 0.6}v-22l16 6l-16 6` }),
      ]),
    ]);
    if (!this.fight.scenery && this.fight.pieces.filter((other) => other.side === piece.side).length <= MOST_NAMED) {
      const beside = piece.side
        ? { x: radius + 14, "text-anchor": "start" }
        : { x: -radius - 14, "text-anchor": "end" };
      group.append(svg("text", { class: "name", ...beside }, [piece.name.slice(0, 26)]));
    }
    return { group, bar, title, radius };
  }

  private stand(number: number, standing: Standing | null): void {
    const [token, piece] = [this.tokens[number], this.fight.pieces[number]];
    if (!token || !piece) return;
    token.group.setAttribute("class", `token ${standing?.state ?? "away"}`);
    if (!standing) return;
    const [x, y] = this.place(standing.at);
    const shoulder = standing.state === "carried" ? token.radius : 0;
    token.group.style.transform = `translate(${x - shoulder}px, ${y - shoulder}px) scale(${shoulder ? 0.6 : 1})`;
    token.bar.setAttribute("width", String(2 * token.radius * Math.min(1, standing.health / (piece.health || 1))));
    token.title.textContent = `${piece.name}: ${standing.state === "out" ? "out" : `health ${standing.health} of ${piece.health}`}`;
  }

  private showGround(frame: Frame): void {
    const holders = new Map(frame.holders);
    let objective = 0;
    this.table.scenery.features.forEach((feature, number) => {
      const drawn = this.table.features[number];
      if (!drawn) return;
      drawn.style.display = frame.cleared.includes(number) ? "none" : "";
      if (!feature.effects.includes("objective")) return;
      const holder = holders.get(objective++) ?? -1;
      drawn.style.setProperty("--holder", this.colours[holder] ?? null);
      drawn
        .querySelector("text")
        ?.replaceChildren([feature.label, this.fight.sides[holder]].filter(Boolean).join(": "));
    });
  }

  private strike([x, y]: Point, [toX, toY]: Point): SVGElement {
    const length = Math.hypot(toX - x, toY - y);
    const [start, end] = [Math.min(14, length / 4), length - Math.min(16, length / 4)];
    const transform = `translate(${x} ${y}) rotate(${(Math.atan2(toY - y, toX - x) * 180) / Math.PI})`;
    return svg("path", { class: "strike", transform, d: `M${start} 0H${end}m-11 -7l11 7l-11 7` });
  }
}
