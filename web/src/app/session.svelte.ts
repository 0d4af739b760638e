/** The game that is open in this tab. Its requests go one at a time, each against the version that the last one left. */

import { getContext, setContext } from "svelte";
import { call, GONE, troubleOf } from "./api";
import type { Catalogue, Edit, Game, State, Trouble } from "./types";

const POLL_MS = 600;

export class Session {
  state = $state.raw<State>();
  /** The game as it last was without a mistake. */
  game = $state.raw<Game>();
  /** Why the server has nothing to say. */
  silence = $state.raw<Trouble>();
  toast = $state.raw<{ words?: string; trouble?: Trouble; canUndo?: boolean }>();
  /** Edits on their way. */
  saving = $state(0);
  /** Text that has been typed into the file and is not yet saved, with the file's text that it was typed over. */
  typed = $state.raw<{ text: string; over: string; trouble?: Trouble }>();
  private queue: Promise<unknown> = Promise.resolve();

  constructor(
    readonly file: string,
    readonly catalogue: Catalogue,
  ) {}

  /** The version that a figure must be of to be shown as current. There is none while the game is in flux. */
  get current(): string | undefined {
    return this.saving || this.typed || this.silence ? undefined : this.state?.version;
  }

  get title(): string {
    return this.game?.title ?? this.file;
  }

  get about() {
    return { game: this.file, version: this.state?.version };
  }

  /** Picks up outside edits, until what it returns is called. */
  watch(): () => void {
    let timer: number | undefined;
    const poll = async () => {
      await this.inTurn(async () => {
        try {
          const state = await call<State | null>("state", { ...this.about, pinned: this.state?.pinned });
          if (state && this.state && state.version !== this.state.version) {
            this.toast = { words: "The game was changed in another tab or program. This is how it is now." };
          }
          if (state) this.take(state);
          this.silence = undefined;
        } catch (error) {
          this.silence = troubleOf(error);
        }
      });
      if (timer) timer = window.setTimeout(poll, document.hidden ? 5 * POLL_MS : POLL_MS);
    };
    timer = window.setTimeout(poll);
    return () => (timer = void window.clearTimeout(timer));
  }

  /** Gives what went wrong, and shows that unless the caller will. */
  async edit(label: string, edits: Edit[], options: { quietly?: boolean; announce?: boolean } = {}) {
    const trouble = await this.write("edit", () => ({ label, edits }));
    if (trouble && !options.quietly) this.toast = { trouble };
    else if (!trouble) this.toast = options.announce ? { words: `Done: ${label}`, canUndo: true } : undefined;
    return trouble;
  }

  async step(way: "undo" | "redo"): Promise<void> {
    const label = this.state?.[way];
    const trouble = label ? await this.write(way) : undefined;
    if (label) this.toast = trouble ? { trouble } : { words: `${way === "undo" ? "Undone" : "Redone"}: ${label}` };
  }

  async pin(): Promise<void> {
    const trouble = await this.write("pin");
    if (trouble) this.toast = { trouble };
  }

  /** Never over text that it was not typed on. */
  async saveTyped(): Promise<void> {
    let sent = "";
    const trouble = await this.write(
      "text",
      () => {
        if (!this.typed || this.typed.over !== this.state?.text) return undefined;
        return { text: (sent = this.typed.text) };
      },
      () =>
        (this.typed =
          this.typed && this.typed.text !== sent ? { text: this.typed.text, over: this.state?.text ?? "" } : undefined),
    );
    if (trouble && this.typed && !trouble.isStale) this.typed = { ...this.typed, trouble };
  }

  private async write(route: string, request: () => object | undefined = () => ({}), done?: () => void) {
    this.saving++;
    return this.inTurn(async (): Promise<Trouble | undefined> => {
      try {
        const more = request();
        if (!more) return;
        const keepalive = JSON.stringify(more).length < 30_000; // so that it outlives a page that is closed
        this.take(await call<State>(route, { ...this.about, ...more }, { keepalive }));
        done?.();
      } catch (error) {
        const trouble = troubleOf(error);
        if (trouble === GONE) this.silence = GONE;
        if (trouble.isStale)
          await call<State>("state", { game: this.file }).then(
            (state) => this.take(state),
            () => {},
          );
        return trouble;
      } finally {
        this.saving--;
      }
    });
  }

  private take(state: State): void {
    for (const section of ["units", "weapons", "upgrades"] as const) {
      const [now, was] = [state.game?.[section], this.game?.[section]];
      if (now && was) now.columns = inTheOrderOf(was.columns, now.columns);
    }
    this.state = state;
    this.game = state.game ?? this.game;
  }

  private inTurn<Result>(work: () => Promise<Result>): Promise<Result> {
    const result = this.queue.then(work);
    this.queue = result;
    return result;
  }
}

/** The file's order changes as cells are emptied, but a column must not move from under the cursor. */
function inTheOrderOf(was: string[], now: string[]): string[] {
  const kept = was.filter((it) => now.includes(it));
  return now.map((it) => (was.includes(it) ? (kept.shift() ?? it) : it));
}

export const provideSession = (session: Session) => setContext(Session, session);
export const useSession = () => getContext<Session>(Session);
