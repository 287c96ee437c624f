import { currentCourse, type Step } from "../../course/course.ts";
import { messageOf, UsageError } from "../../errors.ts";
import { firstFailing, type StepReport } from "../../protocol/report.ts";
import type { Grader } from "../../runner/grader.ts";
import { isOwnSteps } from "../../workspace/own-steps.ts";
import { canStart, startStep } from "../../workspace/start-step.ts";
import { FIX_FIRST } from "../progress/hint-text.ts";
import { Hints } from "../progress/hints.ts";
import type { Progress } from "../progress/progress.ts";
import type { TraceNames } from "../trace/check-traces.ts";
import type { TypeChecker } from "../type-check/type-checker.ts";
import type { Action, Send, WatchEvent } from "./events.ts";
import type { Runs } from "./runs.ts";
import {
  firstUnfinished,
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
  readonly #hints: Hints;
  /** Looking for an unfinished step, so a step that turns out to pass is left at once. */
  #isSeeking = false;

  constructor(
    readonly state: WatchState,
    private readonly parts: SessionParts,
  ) {
    this.#hints = new Hints(state.module);
  }

  async handle(event: WatchEvent): Promise<void> {
    const { state } = this;
    if ("run" in event && event.run !== this.parts.runs.latest) return;
    try {
      if (event.type === "key") await this.#onKey(event.action);
      else if (event.type === "open") this.#open(event);
      else if (event.type === "hint") this.#showHint(event.checkId);
      else if (event.type === "typed") state.typeErrors = event.problems;
      else if (event.type === "save") this.#onSave(event.paths);
      else if (event.type === "graded") await this.#onVerdict(event.report, event.traces);
      else if (event.type === "fault") this.#onFault(event.error);
      else if (event.type === "notice") state.notice = event.text;
      else if (event.type === "checked" && state.running) state.running.checked++;
    } catch (error) {
      if (!(error instanceof UsageError)) throw error;
      state.notice = error.message;
    }
  }

  #open({ step, again, isSeeking }: Extract<WatchEvent, { type: "open" }>): void {
    const { state } = this;
    if (!again && step === state.step && (state.report || state.running)) return;
    state.notice = undefined;
    this.#grade(step, isSeeking);
  }

  #grade(step: Step, isSeeking = false): void {
    const { state } = this;
    const { grader, runs } = this.parts;
    if (step !== state.step) {
      Object.assign(state, { step, report: undefined, hint: undefined, typeErrors: undefined });
    }
    state.running = { checked: 0, of: grader.checksOf(step).length };
    state.offersStart = isOwnSteps(state.module) && canStart(step, state.module);
    state.cursor = undefined;
    this.#isSeeking = isSeeking;
    runs.start(step);
  }

  #onSave(paths: string[]): void {
    const { state } = this;
    const { progress } = this.parts;
    state.revision = (state.revision ?? 0) + 1;
    const restsOnSave = (step: Step): boolean => paths.some((path) => progress.restsOn(step, path));
    const step = stepAfterSave(state, paths, restsOnSave);
    const hasChanged = step !== state.step || progress.hasChanged(step);
    if (hasChanged) Object.assign(state, { notice: undefined, question: undefined });
    // One save may be heard of twice, and the run that is under way has seen it.
    if (hasChanged || (!state.running && restsOnSave(step))) this.#grade(step);
    // No verdict rests on a file that holds only types.
    else if (!state.running) this.#checkTypes();
  }

  async #onVerdict(report: StepReport, traces?: TraceNames): Promise<void> {
    const { state } = this;
    const { progress } = this.parts;
    // A save can be heard of before the run has said that it uses the file.
    if (progress.hasChanged(state.step)) return this.#grade(state.step, this.#isSeeking);
    Object.assign(state, { report, traces, running: undefined, scroll: 0 });
    const hinted = report.checks.find(({ id }) => id === state.hint?.check.id);
    if (hinted?.status === "passed" || hinted?.detail?.didNotLoad) state.hint = undefined;
    state.notice = progress.trouble ?? state.notice;
    state.standings = await progress.standings();

    const next = firstUnfinished(state.standings) && nextUnfinished(state);
    if (this.#isSeeking && report.status === "passed" && next) this.#grade(next, true);
    else this.#checkTypes();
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
      "The workbook itself failed. This is our fault, and no verdict on your code.\n" +
      `${messageOf(error)}\nSave to try again. To look for the cause: pnpm lab doctor`;
    Object.assign(this.state, { notice, report: undefined, running: undefined, hint: undefined });
  }

  async #onKey(action: Action): Promise<void> {
    const { state } = this;
    const wasAsked = state.question !== undefined;
    Object.assign(state, { notice: undefined, question: undefined });
    if (wasAsked) return action === "yes" ? this.#start({ isConfirmed: true }) : undefined;
    if (state.cursor !== undefined) return this.#onListKey(action, state.cursor);

    if (action === "hint") this.#showHint();
    else if (action === "next") this.#goToNext();
    else if (action === "rerun") this.#grade(state.step);
    else if (action === "start") await this.#start({ isConfirmed: false });
    else if (action === "list") await this.#openList();
    else if (action === "back") state.hint = undefined;
    else this.#scroll(action);
  }

  #onListKey(action: Action, cursor: number): void {
    if (action === "choose") this.#grade(currentCourse().offered[cursor] as Step);
    else if (action === "list" || action === "back") this.state.cursor = undefined;
    else
      this.state.cursor = moved(
        cursor,
        action,
        currentCourse().main.length,
        currentCourse().offered.length - 1,
      );
  }

  async #openList(): Promise<void> {
    this.state.standings = await this.parts.progress.standings();
    this.state.cursor = Math.max(0, currentCourse().offered.indexOf(this.state.step));
  }

  #scroll(action: Action): void {
    const { limit = 0, page = 0 } = this.parts.view.scrollRange?.(this.state) ?? {};
    this.state.scroll = moved(Math.min(this.state.scroll, limit), action, page, limit);
  }

  /** For the first failing check, unless another is named. */
  #showHint(checkId?: string): void {
    const { state } = this;
    if (!state.report) throw new UsageError("A hint needs a verdict, and there is none yet.");
    const failing = checkId
      ? state.report.checks.find(({ id }) => id === checkId)
      : firstFailing(state.report);
    const check = this.parts.grader.checksOf(state.step).find(({ id }) => id === failing?.id);
    if (!check) throw new UsageError("Every check passes, so there is nothing to hint at.");
    if (failing?.detail?.didNotLoad) throw new UsageError(FIX_FIRST);
    const hint = this.#hints.next(state.step, check);
    // A terminal shows one hint at a time, so after the last they go round.
    const again = ((state.hint?.number ?? hint.number - 1) % check.hints.length) + 1;
    state.hint = hint.isRepeat && !checkId ? { ...hint, number: again } : hint;
  }

  #goToNext(): void {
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
