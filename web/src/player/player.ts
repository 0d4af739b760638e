/** A replay to watch and scrub through: the board, the standing of each side, the log and the controls. */

import boardStyle from "./board.css?inline";
import { Board } from "./board";
import { html, svg } from "./dom";
import playerStyle from "./player.css?inline";
import { outline } from "./sides";
import type { Fight, Line, Replay } from "./types";

const PACES = [1, 2, 4, 8];
const FRAME_MS = 700;
const ICONS = {
  play: "M7 4l13 8-13 8z",
  pause: "M6 4h4v16H6zM14 4h4v16h-4z",
  back: "M16 5l-9 7 9 7z",
  on: "M8 5l9 7-9 7z",
  roundBack: "M5 5h2v14H5zM19 5l-10 7 10 7z",
  roundOn: "M17 5h2v14h-2zM5 5l10 7-10 7z",
};

export class Player {
  board!: Board;
  frame = 0;
  /** Called when a frame has been shown. */
  onshow?: () => void;
  private fight!: Fight;
  private rows: HTMLElement[] = [];
  private timer?: number;
  private pace = 1;
  private readonly stage = html("div", { class: "stage" });
  private readonly sides = html("div", { class: "sides" });
  private readonly tabs = html("div", { class: "fights" });
  private readonly log = html("ol", { class: "log", tabindex: 0, "aria-label": "What happened" });
  private readonly round = html("span", { class: "round" });
  private readonly scrubber = html("input", { type: "range", min: 0, "aria-label": "Moment of the game" });
  private readonly toggle = button("Play", ICONS.play, () => (this.timer ? this.pause() : this.play()));

  /** It lives in the host's shadow, so no page's styles reach it. */
  constructor(host: HTMLElement) {
    const pace = html("button", { type: "button", class: "pace", title: "Speed" }, ["1×"]);
    pace.onclick = () => {
      this.pace = PACES[(PACES.indexOf(this.pace) + 1) % PACES.length] ?? 1;
      pace.textContent = `${this.pace}×`;
    };
    this.toggle.className = "toggle";
    this.scrubber.oninput = () => this.goTo(this.scrubber.valueAsNumber);
    this.log.onkeydown = (event) => {
      const step = { ArrowDown: 1, ArrowRight: 1, ArrowUp: -1, ArrowLeft: -1 }[event.key];
      if (step) event.preventDefault();
      if (step) this.goTo(this.frame + step);
    };
    const controls = html("div", { class: "controls" }, [
      button("Round before", ICONS.roundBack, () => this.toRound(-1)),
      button("Step back", ICONS.back, () => this.goTo(this.frame - 1)),
      this.toggle,
      button("Step on", ICONS.on, () => this.goTo(this.frame + 1)),
      button("Next round", ICONS.roundOn, () => this.toRound(1)),
      this.scrubber,
      this.round,
      pace,
    ]);
    const main = html("div", { class: "main" }, [this.tabs, this.sides, this.stage, controls]);
    const aside = html("div", { class: "aside" }, [html("slot", { name: "aside" }), this.log]);
    const root = host.shadowRoot ?? host.attachShadow({ mode: "open" });
    root.replaceChildren(
      html("style", {}, [boardStyle + playerStyle]),
      html("div", { class: "player" }, [main, aside]),
    );
  }

  get isAtEnd(): boolean {
    return this.frame === this.fight.frames.length - 1;
  }

  load(replay: Replay, frame = 0, number = 0): void {
    const fight = replay.fights[number];
    if (!fight) return;
    this.fight = fight;
    this.board = new Board(fight);
    this.stage.replaceChildren(this.board.picture, this.board.key());
    this.tabs.replaceChildren(
      ...(replay.fights.length > 1 ? replay.fights : []).map(({ name }, other) => {
        const tab = html("button", { type: "button", "aria-pressed": String(other === number) }, [name]);
        tab.onclick = () => this.load(replay, 0, other);
        return tab;
      }),
    );
    this.rows = fight.lines.map((line) => this.row(line));
    this.log.replaceChildren();
    for (const row of this.rows) this.log.append(row);
    this.scrubber.max = String(fight.frames.length - 1);
    this.goTo(frame);
  }

  goTo(frame: number): void {
    this.pause();
    this.show(frame);
  }

  /** So many times as fast as the chosen speed. */
  play(haste = 1): void {
    if (this.isAtEnd) this.show(0);
    const tick = () => {
      this.show(this.frame + 1);
      if (this.isAtEnd) this.pause();
      else this.timer = window.setTimeout(tick, FRAME_MS / this.pace / haste);
    };
    this.timer = window.setTimeout(tick, FRAME_MS / 4 / haste);
    label(this.toggle, "Pause", ICONS.pause);
  }

  pause(): void {
    window.clearTimeout(this.timer);
    this.timer = undefined;
    label(this.toggle, "Play", ICONS.play);
  }

  private toRound(way: 1 | -1): void {
    const rounds = this.fight.frames.map((frame) => frame.round);
    const round = rounds[Math.max(0, this.frame + Math.min(0, way))] ?? 0;
    const found = rounds.findIndex((it) => (way > 0 ? it > round : it === round));
    this.goTo(found < 0 ? rounds.length : found);
  }

  /** What is in brackets, which is the dice, is set apart. */
  private row(line: Line): HTMLElement {
    const parts = line.text.split(/(\((?![\d.]+, [\d.]+\))[^()]*\d[^()]*\))/);
    const row = html(
      "li",
      { class: `depth${line.depth}` },
      parts.map((part, at) => (at % 2 ? html("small", {}, [part]) : part)),
    );
    row.onclick = () => this.goTo(line.frame);
    return row;
  }

  private show(number: number): void {
    this.frame = Math.max(0, Math.min(number, this.fight.frames.length - 1));
    const frame = this.fight.frames[this.frame];
    if (!frame) return;
    this.board.show(this.frame);
    this.round.textContent = this.frame && frame.round ? `Round ${frame.round}` : "The start";
    this.scrubber.value = String(this.frame);
    this.scrubber.ariaValueText = `${this.round.textContent}, step ${this.frame}`;
    this.sides.replaceChildren(
      ...this.fight.sides.map((name, side) => {
        const [colour, health] = [this.board.colours[side] ?? "", Math.round(100 * (frame.strengths[side] ?? 0))];
        const [bar, points] = [html("i"), frame.points[side]];
        Object.assign(bar.style, { width: `${Math.min(100, health)}%`, background: colour });
        return html("div", { class: "side" }, [
          svg("svg", { viewBox: "-14 -14 28 28" }, [svg("path", { d: outline(side, 10), fill: colour })]),
          html("b", { title: name }, [name]),
          html(
            "strong",
            {},
            points === undefined ? [] : [String(points), html("small", {}, [points === 1 ? " point" : " points"])],
          ),
          html("span", { class: "strength" }, [bar]),
          html("small", {}, [`${frame.figures[side]} left, ${health}% health`]),
        ]);
      }),
    );
    let current: HTMLElement | undefined;
    this.fight.lines.forEach((line, at) => {
      const row = this.rows[at];
      row?.classList.toggle("later", line.frame > this.frame);
      row?.classList.toggle("now", line.frame === this.frame && line.depth === 2);
      if (line.frame <= this.frame) current = row;
    });
    this.log.scrollTop = current ? current.offsetTop + current.offsetHeight - this.log.clientHeight * 0.7 : 0;
    this.onshow?.();
  }
}

function button(name: string, icon: string, onclick: () => void): HTMLButtonElement {
  return Object.assign(label(html("button", { type: "button" }), name, icon), { onclick });
}

function label(button: HTMLButtonElement, name: string, d: string): HTMLButtonElement {
  if (button.title !== name) button.replaceChildren(svg("svg", { viewBox: "0 0 24 24" }, [svg("path", { d })]));
  return Object.assign(button, { title: name, ariaLabel: name });
}
