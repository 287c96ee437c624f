import { currentCourse, type Step } from "../../course/course.ts";
import { pathsThatStart, stateOf } from "../../course/step-state.ts";
import { messageOf } from "../../errors.ts";
import type { Report, StepReport } from "../../protocol/report.ts";
import { DEFAULT_SEED, type GradeRequest, type Grader } from "../../runner/grader.ts";
import type { LearnerModule } from "../../runner/learner-module.ts";
import { isOwnSteps } from "../../workspace/own-steps.ts";
import { CheckTraces, type TraceNames } from "../trace/check-traces.ts";
import { type Basis, FilesUsed, stillHolds } from "./basis.ts";
import {
  failingCheckOf,
  readVerdicts,
  type Verdict,
  type Verdicts,
  verdictOf,
  writeVerdicts,
} from "./verdicts.ts";

/** Where a step stands, as far as is known without grading it. */
export interface Standing {
  step: Step;
  state: Verdict["status"] | "stale" | "ungraded";
  /** The last verdict. It no longer holds when the state is `stale`. */
  verdict?: Verdict;
}

export interface ProgressRequest
  extends Omit<GradeRequest, "module" | "onStep" | "onRecording" | "onFile"> {
  onStep?(report: StepReport, traces?: TraceNames): void;
}

/** A module's verdicts. Those of the project's own `steps/` are stored, and any other's are not. */
export class Progress {
  /** Why the last verdict could not be stored. That is never a reason to fail. */
  trouble?: string;
  readonly #isStored: boolean;
  /** Of each step's latest grading here, which may still be under way. */
  readonly #used = new Map<Step, FilesUsed>();
  #unstored: Verdicts = {};

  constructor(
    readonly module: LearnerModule,
    private readonly grader: Grader,
  ) {
    this.#isStored = isOwnSteps(module);
  }

  /** Grades, and remembers each verdict that a plain `grade` would give too, and each failure's trace. */
  async grade(request: ProgressRequest): Promise<Report> {
    const { check, isolated, bail, seed = DEFAULT_SEED } = request;
    const isPlain = check === undefined && !isolated && !bail && seed === DEFAULT_SEED;
    const used = new Map(request.steps.map((step) => [step, new FilesUsed()]));
    for (const [step, files] of used) this.#used.set(step, files);
    const traces = this.#isStored ? new CheckTraces() : undefined;
    const report = await this.grader.grade({
      ...request,
      module: this.module,
      onRecording: traces?.onRecording,
      onFile: (step, path, digest) => used.get(step)?.note(path, digest),
      onStep(step) {
        const names = traces?.save(step);
        request.onStep?.(step, names);
      },
    });
    if (isPlain)
      this.#remember(
        report.steps,
        new Map([...used].filter(([step]) => !request.stages?.has(step))),
      );
    return report;
  }

  /** A verdict on the step as it is now. It is graded only when none is known. */
  async verdictOn(step: Step, request: Omit<ProgressRequest, "steps">): Promise<Verdict> {
    const known = this.#verdicts()[step.id];
    if (known && this.#holds(known)) return known;
    await this.grade({ ...request, steps: [step] });
    return this.#verdicts()[step.id] as Verdict;
  }

  /** A verdict on one stage alone. It is not remembered. */
  async verdictOnStage(
    step: Step,
    stage: number,
    request: Omit<ProgressRequest, "steps">,
  ): Promise<Pick<Verdict, "status" | "failing">> {
    const stages = new Map([[step, [stage]]]);
    const report = (await this.grade({ ...request, steps: [step], stages })).steps[0] as StepReport;
    return { status: report.status, failing: failingCheckOf(report) };
  }

  /** The first core step that does not pass. */
  async firstUnfinished(request: Omit<ProgressRequest, "steps">): Promise<Step | undefined> {
    for (const step of currentCourse().main) {
      if ((await this.verdictOn(step, request)).status !== "passed") return step;
    }
    return undefined;
  }

  /** Of every step, the extras too. */
  standings(): Promise<Standing[]> {
    const verdicts = this.#verdicts();
    return Promise.all(
      currentCourse().offered.map(async (step): Promise<Standing> => {
        const verdict = verdicts[step.id];
        if (verdict && this.#holds(verdict)) return { step, state: verdict.status, verdict };
        const isStarted = (await stateOf(step, this.module.root)) === "started";
        if (!isStarted) return { step, state: "not-started" };
        const wasGraded = verdict && verdict.status !== "not-started";
        return wasGraded ? { step, state: "stale", verdict } : { step, state: "ungraded" };
      }),
    );
  }

  /** Whether the step's latest grading used the file, or any grading of it would. */
  restsOn(step: Step, path: string): boolean {
    const { files = [] } = this.#basisOf(step) ?? this.#verdicts()[step.id] ?? {};
    return files.includes(path) || pathsThatStart(step).includes(path);
  }

  /** Whether a file has changed since the step's latest grading here used it. */
  hasChanged(step: Step): boolean {
    const basis = this.#basisOf(step);
    return basis !== undefined && !this.#holds(basis);
  }

  #basisOf(step: Step): Basis | undefined {
    return this.#used.get(step)?.basis(this.grader.buildKey);
  }

  #holds(basis: Basis): boolean {
    return stillHolds(basis, this.module.root, this.grader.buildKey);
  }

  #verdicts(): Verdicts {
    return { ...(this.#isStored ? readVerdicts() : {}), ...this.#unstored };
  }

  #remember(reports: StepReport[], used: Map<Step, FilesUsed>): void {
    for (const [step, files] of used) {
      const report = reports.find(({ id }) => id === step.id) as StepReport;
      this.#unstored[step.id] = verdictOf(report, files.basis(this.grader.buildKey));
    }
    if (!this.#isStored) return;
    try {
      writeVerdicts(this.#verdicts());
      this.#unstored = {};
      this.trouble = undefined;
    } catch (error) {
      this.trouble = `Your progress was not saved. ${messageOf(error)}`;
    }
  }
}
