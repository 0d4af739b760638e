/** Questions that have been asked in this tab. Each keeps its form and its answer while other screens are looked at. */

import { getContext, setContext } from "svelte";
import { listen, troubleOf } from "../api";
import { place } from "../place.svelte";
import type { Session } from "../session.svelte";
import type { Answer, Form, Trouble, Value, Values } from "../types";
import { usualValues, withoutFlags } from "./questions";

export class Job {
  values = $state<Values>({});
  /** What is being worked on, or was last: the form as it was filled, and the version of the game. */
  asked = $state.raw<{ values: Values; version?: string; pinned?: string | null; ending?: string }>();
  answer = $state.raw<Answer>();
  trouble = $state.raw<Trouble>();
  /** Words on how far it has got, for as long as it runs. */
  progress = $state<string>();
  /** The suggestion that was taken, and the version that it made. */
  private taken = $state.raw<{ label: string; version?: string }>();
  private stopper?: AbortController;

  constructor(
    private readonly session: Session,
    readonly form: Form,
  ) {
    this.values = usualValues(form, session.game);
  }

  get isBusy(): boolean {
    return this.progress !== undefined;
  }

  /** Why its answer is not to be taken as current, if it is not. */
  get staleness(): string {
    const { asked, session } = this;
    const readsThePin = this.form.fields.some((it) => it.kind === "version" && asked?.values[it.name] === "pinned");
    if (asked?.version !== session.current || (readsThePin && asked?.pinned !== session.state?.pinned))
      return "the game has changed since this was asked";
    return JSON.stringify(asked?.values) === JSON.stringify(this.values)
      ? ""
      : "this answers the question as it was before you changed it";
  }

  /** The suggestion of its answer that is the only change since. */
  get applied(): string | undefined {
    return this.taken?.version === this.session.state?.version ? this.taken?.label : undefined;
  }

  async apply(label: string, changes: Record<string, Value>): Promise<void> {
    const trouble = await this.session.edit(label, [{ op: "fix", changes }], { announce: true });
    if (!trouble) this.taken = { label, version: this.session.state?.version };
  }

  async run(ending?: string): Promise<void> {
    this.stop();
    const { signal } = (this.stopper = new AbortController());
    const { about, state } = this.session;
    this.asked = { values: $state.snapshot(this.values), version: about.version, pinned: state?.pinned, ending };
    [this.answer, this.trouble, this.taken, this.progress] = [undefined, undefined, undefined, ""];
    const request = { ...about, question: this.form.name, values: this.sent(this.asked.values), ending };
    try {
      for await (const news of listen<{ progress?: string; answer?: Answer }>("ask", request, signal)) {
        [this.progress, this.answer] = [news.progress, news.answer];
      }
    } catch (error) {
      const trouble = troubleOf(error);
      if (!signal.aborted) [this.trouble, this.progress] = [{ ...trouble, fix: withoutFlags(trouble.fix) }, undefined];
    }
  }

  stop(): void {
    this.stopper?.abort();
    this.progress = undefined;
  }

  /** A question that takes nothing but a scenario has it under that name. */
  private sent({ first = "", second = "", ...values }: Values): Values {
    const has = (name: string) => this.form.fields.some((it) => it.name === name);
    if (values.factions) return values; // they are of the whole game
    return has("first") ? { ...values, first, second } : has("scenario") ? { ...values, scenario: first } : values;
  }
}

export class Jobs {
  private readonly jobs: Record<string, Job> = {};

  constructor(private readonly session: Session) {}

  of(form: Form): Job {
    return (this.jobs[form.name] ??= new Job(this.session, form));
  }

  named(name: string): Job {
    return this.of(this.session.catalogue.questions.find((it) => it.name === name) ?? { name, about: "", fields: [] });
  }

  /** Finds a game behind a number: of the same fight, seed and changes as the question that gave it. */
  watch(wanted: Values, question: Values = {}): void {
    const job = this.named("replay");
    const shared = Object.entries(question).filter(([name]) => name in job.values && name !== "n");
    const set = [question.set, wanted.set].flatMap((it) => (Array.isArray(it) ? it : []));
    job.values = { ...usualValues(job.form), ...Object.fromEntries(shared), ...wanted, set };
    job.run();
    place.go("watch");
  }

  /** Asks about one fight, with all else as usual. */
  ask(name: string, fight: Values): void {
    const job = this.named(name);
    job.values = { ...usualValues(job.form), ...fight };
    job.run();
    place.go("ask", name);
  }

  /** Work on a version that is gone is of no use. */
  stopStale(version?: string): void {
    for (const job of Object.values(this.jobs).filter((it) => it.isBusy && it.asked?.version !== version)) {
      job.stop();
      job.trouble = { cause: "this was stopped, since the game changed", fix: "Ask again." };
    }
  }
}

export const provideJobs = (jobs: Jobs) => setContext(Jobs, jobs);
export const useJobs = () => getContext<Jobs>(Jobs);
