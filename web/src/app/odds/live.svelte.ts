/** The odds of the game's fights, as they come in. Each figure remembers which version it is of. */

import { SvelteMap } from "svelte/reactivity";
import { call, GONE, listen, troubleOf } from "../api";
import type { Session } from "../session.svelte";
import type { Odds, Trouble } from "../types";

type News = Odds | { fight: string; mistake: Trouble } | { warnings: Trouble[] };

export class LiveOdds {
  private readonly fights = new SvelteMap<string, { of: string; odds?: Odds; mistake?: Trouble }>();
  private warned = $state.raw({ of: "", warnings: [] as Trouble[] });
  private finished = "";

  constructor(private readonly session: Session) {}

  /** The two versions that are to be compared, or nothing while there is no game to play. */
  get wanted(): string {
    const { current, state } = this.session;
    return current && state?.game ? `${current} ${state.pinned}` : "";
  }

  get warnings(): Trouble[] {
    return this.warned.of === this.wanted ? this.warned.warnings : [];
  }

  /** The stats that no rule reads, as last heard, so that their notice does not blink at every edit. A map will read `move`. */
  get unreadStats(): string[] {
    return this.warned.warnings
      .filter((it) => it.cause.startsWith("no rule reads the stat"))
      .flatMap((it) => it.cause.split('"').filter((_, place) => place % 2))
      .filter((it) => it !== "move");
  }

  /** Those that show only when a fight is set up. */
  get mistakes(): Trouble[] {
    return [...this.fights.values()].flatMap((it) => (it.of === this.wanted && it.mistake ? [it.mistake] : []));
  }

  of(fight: string) {
    const found = this.fights.get(fight);
    return { ...found, isCurrent: found?.of === this.wanted };
  }

  /** Plays, with this scenario before any other, until what it returns is called. */
  follow(of: string, scenario: string): () => void {
    const stopper = new AbortController();
    if (of && of !== this.finished) this.play(of, scenario, stopper.signal);
    return () => stopper.abort();
  }

  private async play(of: string, scenario: string, signal: AbortSignal): Promise<void> {
    this.finished = "";
    try {
      for await (const news of listen<News>("odds", { ...this.session.about, scenario }, signal)) {
        if ("warnings" in news) this.warned = { of, ...news };
        else this.fights.set(news.fight, "mistake" in news ? { of, mistake: news.mistake } : { of, odds: news });
      }
      if (signal.aborted) return;
      this.finished = of;
      await call("warm");
    } catch (error) {
      const mistake = troubleOf(error);
      if (signal.aborted || mistake.isStale || this.finished) return;
      if (mistake === GONE) this.session.silence = GONE;
      else for (const { id } of this.session.game?.fights ?? []) this.fights.set(id, { of, mistake });
    }
  }
}
