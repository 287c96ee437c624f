import { currentCourse, type Step } from "../../course/course.ts";
import { messageOf, UsageError } from "../../errors.ts";
import { type CheckReport, type StepReport, stageOf } from "../../protocol/report.ts";
import { withStageChecks } from "../../protocol/stages.ts";
import type { Grader } from "../../runner/grader.ts";
import { isOwnSteps } from "../../workspace/own-steps.ts";
import { canStart, startStep } from "../../workspace/start-step.ts";
import type { Progress } from "../progress/progress.ts";
import type { TraceNames } from "../trace/check-traces.ts";
import type { TypeChecker } from "../type-check/type-checker.ts";
import type { Action, Send, WatchEvent } from "./events.ts";
import { HintGiver } from "./hint-giver.ts";
import type { Runs } from "./runs.ts";
import { StageCursor } from "./stage-cursor.ts";
import {
  firstUnfinished,
  isAwaitingResult,
  nextUnfinished,
  stepAfterSave,
  type WatchState,
  type WatchView,
} from "./state.ts";

export interface SessionParts {
  grader: Grader;
  progress: Progress;
  runs: Runs;
  view: WatchView;
  types: TypeChecker;
  send: Send;
}

/** What each event does to the state. It draws nothing, and knows no terminal. */
export class WatchSession {
  readonly #hints: HintGiver;
  readonly #place: StageCursor;
  /** Looking for an unfinished step, so a step that turns out to pass is left at once. */
  #isSeeking = false;
  #hasEntered = false;

  constructor(
    readonly state: WatchState,
    private readonly parts: SessionParts,
  ) {
    this.#hints = new HintGiver(state, parts.grader);
    this.#place = new StageCursor(state);
  }

  async handle(event: WatchEvent): Promise<void> {
    const { state } = this;
    if ("run" in event && event.run !== this.parts.runs.latest) return;
    try {
      if (event.type === "key") await this.#onKey(event.action);
      else if (event.type === "open") this.#open(event);
      else if (event.type === "hint") this.#hints.giveNext(event.checkId);
      else if (event.type === "typed") state.typeErrors = event.problems;
      else if (event.type === "save") this.#onSave(event.paths);
      else if (event.type === "staged") this.#onStage(event.stage, event.checks);
      else if (event.type === "graded") await this.#onVerdict(event.report, event.traces);
      else if (event.type === "fault") this.#onFault(event.error);
      else if (event.type === "notice") state.notice = event.text;
      else if (event.type === "checked" && state.running) state.running.checked++;
      if (["open", "hint", "graded"].includes(event.type)) this.#hints.recall();
    } catch (error) {
      if (!(error instanceof UsageError)) throw error;
      state.notice = error.message;
    }
  }

  #open({ step, stage, again, isSeeking }: Extract<WatchEvent, { type: "open" }>): void {
    const { state } = this;
    this.#enter(step);
    if (stage) this.#place.moveTo(stage);
    if (again) this.#place.noteAttempt();
    else if (state.report || state.running) return;
    state.notice = undefined;
    this.#grade(step, isSeeking);
  }

  #enter(step: Step): void {
    if (step === this.state.step && this.#hasEntered) return;
    this.#hasEntered = true;
    const forgotten = { report: undefined, running: undefined, typeErrors: undefined, taken: [] };
    Object.assign(this.state, { step }, forgotten);
    this.#place.resume();
  }

  #grade(step: Step, isSeeking = false): void {
    const { state } = this;
    const { grader, runs } = this.parts;
    this.#enter(step);
    const checks = grader.checksOf(step);
    const firstStage = this.#place.awaited;
    const awaited = checks.filter((check) => !firstStage || stageOf(check) === firstStage);
    state.running = { checked: 0, of: awaited.length, stagesDone: [] };
    state.offersStart = isOwnSteps(state.module) && canStart(step, state.module);
    state.cursor = undefined;
    this.#isSeeking = isSeeking;
    runs.start(step, firstStage);
  }

  #onSave(paths: string[]): void {
    const { state } = this;
    const { progress } = this.parts;
    state.revision = (state.revision ?? 0) + 1;
    const restsOnSave = (step: Step): boolean => paths.some((path) => progress.restsOn(step, path));
    const step = stepAfterSave(state, paths, restsOnSave);
    const hasChanged = step !== state.step || progress.hasChanged(step);
    const offeredStart = step === state.step && state.offersStart;
    if (hasChanged) Object.assign(state, { notice: undefined, question: undefined });
    // One save may be heard of twice, and the run that is under way has seen it.
    if (hasChanged || (!state.running && restsOnSave(step))) this.#grade(step);
    // No verdict rests on a file that holds only types.
    else if (!state.running) this.#checkTypes();
    // What `start` copies is no attempt of the learner's.
    if (hasChanged && !(offeredStart && !state.offersStart)) this.#place.noteAttempt();
  }

  #onStage(stage: number, checks: CheckReport[]): void {
    const { state } = this;
    const order = this.parts.grader.checksOf(state.step);
    this.#show(withStageChecks(state.step, state.report, checks, order), stage === state.stage);
    state.running?.stagesDone.push(stage);
  }

  async #onVerdict(report: StepReport, traces?: TraceNames): Promise<void> {
    const { state } = this;
    const { progress } = this.parts;
    // A save can be heard of before the run has said that it uses the file.
    if (progress.hasChanged(state.step)) return this.#grade(state.step, this.#isSeeking);
    this.#place.onVerdict(report, state.report);
    this.#show(report, isAwaitingResult(state));
    Object.assign(state, { traces, running: undefined });
    state.notice = progress.trouble ?? state.notice;
    state.standings = await progress.standings();

    const next = firstUnfinished(state.standings) && nextUnfinished(state);
    if (this.#isSeeking && report.status === "passed" && next) this.#grade(next, true);
    else this.#checkTypes();
  }

  #show(report: StepReport, isAwaited: boolean): void {
    const { state } = this;
    state.report = report;
    if (isAwaited) state[state.pane === "checks" ? "scroll" : "hiddenScroll"] = 0;
    const hinted = report.checks.find(({ id }) => id === state.hint?.check.id);
    if (hinted?.status === "passed" || hinted?.detail?.didNotLoad) state.hint = undefined;
  }

  #checkTypes(): void {
    const { types, runs, send } = this.parts;
    const { step, report } = this.state;
    const run = runs.latest;
    const isStarted = report && report.status !== "not-started";
    const found = isStarted ? types.errorsOfStep(step) : Promise.resolve([]);
    void found.then((problems) => send({ type: "typed", run, problems }));
  }

  #onFault(error: unknown): void {
    const notice =
      "The workbook itself failed. This is our fault, and says nothing about your code.\n" +
      `${messageOf(error)}\nSave to try again. To look for the cause: pnpm lab doctor`;
    Object.assign(this.state, { notice, report: undefined, running: undefined, hint: undefined });
  }

  async #onKey(action: Action): Promise<void> {
    const { state } = this;
    const wasAsked = state.question !== undefined;
    Object.assign(state, { notice: undefined, question: undefined });
    if (wasAsked) return action === "yes" ? this.#start({ isConfirmed: true }) : undefined;
    if (state.cursor !== undefined) return this.#onListKey(action, state.cursor);

    const place = this.#place;
    if (action === "hint") this.#hints.show();
    else if (action === "next" && state.stage < place.end) place.moveTo(state.stage + 1);
    else if (action === "next" || action === "next-step") this.#goToNextStep();
    else if (action === "previous") place.moveTo(state.stage - 1);
    else if (action === "switch") place.showPane(state.pane === "lesson" ? "checks" : "lesson");
    else if (action === "answers" || action === "details") this.#toggleFolds(action);
    else if (action === "rerun") this.#open({ type: "open", step: state.step, again: true });
    else if (action === "start") await this.#start({ isConfirmed: false });
    else if (action === "list") await this.#openList();
    else if (action === "back") state.hint = undefined;
    else this.#scroll(action);
  }

  #toggleFolds(kind: "answers" | "details"): void {
    const { state } = this;
    state.unfolded = { ...state.unfolded, [kind]: !state.unfolded?.[kind] };
    this.#place.showPane("lesson");
  }

  #onListKey(action: Action, cursor: number): void {
    const { main, offered } = currentCourse();
    if (action === "choose") this.#grade(offered[cursor] as Step);
    else if (action === "list" || action === "back") this.state.cursor = undefined;
    else this.state.cursor = moved(cursor, action, main.length, offered.length - 1);
  }

  async #openList(): Promise<void> {
    this.state.standings = await this.parts.progress.standings();
    this.state.cursor = Math.max(0, currentCourse().offered.indexOf(this.state.step));
  }

  #scroll(action: Action): void {
    const { limit = 0, page = 0 } = this.parts.view.scrollRange?.(this.state) ?? {};
    this.state.scroll = moved(Math.min(this.state.scroll, limit), action, page, limit);
  }

  #goToNextStep(): void {
    const step = nextUnfinished(this.state);
    if (!step) throw new UsageError("Every other step passes.");
    this.#grade(step, true);
  }

  async #start({ isConfirmed }: { isConfirmed: boolean }): Promise<void> {
    const { state } = this;
    if (!state.offersStart) return;
    const done = await startStep(state.step, state.module, {
      async confirm(situation, question) {
        if (!isConfirmed) state.question = `${situation}\n${question}`;
        return isConfirmed;
      },
    });
    if (!done) return;
    state.notice = done.join("\n");
    this.#grade(state.step);
  }
}

function moved(position: number, action: Action, page: number, limit: number): number {
  const moves: Partial<Record<Action, number>> = {
    up: -1,
    down: 1,
    "page-up": -page,
    "page-down": page,
  };
  return Math.max(0, Math.min(limit, position + (moves[action] ?? 0)));
}
