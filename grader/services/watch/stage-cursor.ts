import { hasStages, stagesOf } from "../../course/stages.ts";
import { firstFailing, type StepReport } from "../../protocol/report.ts";
import { Places } from "../progress/places.ts";
import type { Pane, WatchState } from "./state.ts";

/** Keeps the learner's place in the open step. Passing a stage never moves it: the learner does. */
export class StageCursor {
  readonly #places: Places;
  /** Nothing is known of the step yet, so its first verdict says where to open. */
  #isGuessing = false;
  /** The furthest stage that the learner has worked at. What fails beyond it is work to do. */
  #lastTried = 0;

  constructor(private readonly state: WatchState) {
    this.#places = new Places(state.module);
  }

  /** The page after the last stage, which has the recap. A lesson without stages has none. */
  get end(): number {
    const { step } = this.state;
    return hasStages(step) ? stagesOf(step).length + 1 : 1;
  }

  /** The stage whose result the learner is waiting for, unless that is the whole step's. */
  get awaited(): number | undefined {
    const { stage } = this.state;
    return stage < this.end && !this.#isGuessing ? stage : undefined;
  }

  /** Opens the step where the learner left it, or at an earlier stage that is known to fail. */
  resume(): void {
    const { step, standings } = this.state;
    const { state, verdict } = standings.find((standing) => standing.step === step) ?? {};
    const byVerdict = { "not-started": 1, failed: verdict?.failing?.stage, passed: this.end };
    const known = [this.#places.of(step), byVerdict[state as keyof typeof byVerdict]];
    const stage = Math.min(...known.map((one) => one ?? Infinity));
    this.#isGuessing = stage === Infinity;
    this.#openAt(this.#isGuessing ? 1 : stage, state !== "not-started");
  }

  moveTo(stage: number): void {
    const wasGuessing = this.#isGuessing;
    this.#isGuessing = false;
    const target = this.#clamped(stage);
    if (wasGuessing) this.#openAt(target, true);
    else if (target !== this.state.stage) this.#set(target);
    else return;
    this.showPane(hasStages(this.state.step) ? "lesson" : "checks");
  }

  /** The learner has saved, or asked for a result, so failures are news now. */
  noteAttempt(): void {
    this.#lastTried = Math.max(this.#lastTried, this.state.stage);
    this.state.isUntried = false;
    if (this.state.stage < this.end) this.showPane("checks");
  }

  onVerdict(report: StepReport, before: StepReport | undefined): void {
    const isNew = report.status === "not-started";
    const wasReset = isNew && before !== undefined && before.status !== "not-started";
    if (!this.#isGuessing && !wasReset) return;
    this.#isGuessing = false;
    this.#openAt(isNew ? 1 : (firstFailing(report)?.stage ?? this.end), !isNew);
  }

  /** Each pane keeps how far it was scrolled. */
  showPane(pane: Pane): void {
    const { state } = this;
    if (pane === state.pane) return;
    Object.assign(state, { pane, scroll: state.hiddenScroll ?? 0, hiddenScroll: state.scroll });
  }

  #openAt(stage: number, isStarted: boolean): void {
    this.#lastTried = isStarted ? stage : 0;
    this.#set(this.#clamped(stage));
  }

  #set(stage: number): void {
    const { state } = this;
    const isStaged = hasStages(state.step);
    const isUntried = isStaged && stage > this.#lastTried;
    const pane: Pane = isUntried ? "lesson" : "checks";
    const fresh = { scroll: 0, hiddenScroll: 0, unfolded: undefined, hint: undefined };
    Object.assign(state, fresh, { stage, pane, isUntried });
    if (isStaged && !this.#isGuessing) this.#places.keep(state.step, stage);
  }

  #clamped(stage: number): number {
    return Math.max(1, Math.min(stage, this.end));
  }
}
