/** The game that the designer is playing in this tab. It goes on while other screens are looked at. */

import type { Point } from "../../player/types";
import { call, troubleOf } from "../api";
import type { Session } from "../session.svelte";
import type { Sitting, Trouble } from "../types";

export type Choice = number | Point | "choice" | "round" | "game" | "back";

export class Seat {
  options = $state({ first: "", second: "", side: 0, player: "script", tactic: "" });
  sitting = $state.raw<Sitting>();
  trouble = $state.raw<Trouble>();
  isBusy = $state(false);
  /** Of the game that it was begun with. */
  version = $state<string>();

  constructor(private readonly session: Session) {}

  /** Every game has fresh dice. */
  begin(): Promise<void> {
    [this.sitting, this.version] = [undefined, this.session.state?.version];
    return this.send("sit", { ...this.session.about, ...this.options, seed: Math.floor(Math.random() * 1e6) });
  }

  choose(choice: Choice): Promise<void> {
    return this.send("move", { sitting: this.sitting?.sitting, turn: this.sitting?.turn, choice });
  }

  private async send(route: string, request: object): Promise<void> {
    if (this.isBusy) return;
    [this.isBusy, this.trouble] = [true, undefined];
    await call<Sitting>(route, request).then(
      (it) => (this.sitting = it),
      (error) => (this.trouble = troubleOf(error)),
    );
    this.isBusy = false;
  }
}
