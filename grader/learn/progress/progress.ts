import { ALL_STEPS, CORE_STEPS, type Step, stepById } from "../../course/course.ts";
import { stateOf } from "../../course/step-state.ts";
import { messageOf } from "../../errors.ts";
import type { Report, StepReport } from "../../protocol/report.ts";
import { DEFAULT_SEED, type GradeRequest, type Grader } from "../../runner/grader.ts";
import type { LearnerModule } from "../../runner/learner-module.ts";
import { isOwnSteps } from "../../workspace/own-steps.ts";
import { CheckTraces, type TraceNames } from "../trace/check-traces.ts";
import { type BasisOf, takeBasis } from "./basis.ts";
import { progressFile, type Verdict, type Verdicts, verdictOf } from "./verdicts.ts";

/** Where a step stands, as far as is known without grading it. */
export interface Standing {
  step: Step;
  state: Verdict["status"] | "stale" | "ungraded";
  /** The last verdict. It no longer holds when the state is `stale`. */
  verdict?: Verdict;
}

export interface ProgressRequest extends Omit<GradeRequest, "module" | "onStep" | "onRecording"> {
  onStep?(report: StepReport, traces?: TraceNames): void;
}

/** A module's verdicts. Those of the project's own `steps/` are stored, and any other's are not. */
export class Progress {
  /** Why the last verdict could not be stored. That is never a reason to fail. */
  trouble?: string;
  readonly #file;
  #unstored: Verdicts = {};

  constructor(
    readonly module: LearnerModule,
    private readonly grader: Grader,
  ) {
    this.#file = isOwnSteps(module) ? progressFile() : undefined;
  }

  /** Grades, and remembers each verdict that a plain `grade` would give too, and each failure's trace. */
  async grade(request: ProgressRequest): Promise<Report> {
    const { check, isolated, bail, seed = DEFAULT_SEED } = request;
    const isPlain = check === undefined && !isolated && !bail && seed === DEFAULT_SEED;
    const before = isPlain ? this.basis(request.steps) : undefined;
    const traces = this.#file && new CheckTraces();
    const report = await this.grader.grade({
      ...request,
      module: this.module,
      onRecording: traces?.onRecording,
      onStep(step) {
        const names = traces?.save(step);
        request.onStep?.(step, names);
      },
    });
    if (before) this.#remember(report.steps, before);
    return report;
  }

  /** A verdict on the step as it is now. It is graded only when none is known. */
  async verdictOn(step: Step, request: Omit<ProgressRequest, "steps">): Promise<Verdict> {
    const basis = this.basis([step])(step);
    const known = this.#verdicts()[step.id];
    if (known?.basis === basis) return known;
    const { steps } = await this.grade({ ...request, steps: [step] });
    return verdictOf(steps[0] as StepReport, basis);
  }

  /** The first core step that does not pass. */
  async firstUnfinished(request: Omit<ProgressRequest, "steps">): Promise<Step | undefined> {
    for (const step of CORE_STEPS) {
      if ((await this.verdictOn(step, request)).status !== "passed") return step;
    }
    return undefined;
  }

  /** Of every step, the extras too. */
  standings(): Promise<Standing[]> {
    const basisOf = this.basis();
    const verdicts = this.#verdicts();
    return Promise.all(
      ALL_STEPS.map(async (step): Promise<Standing> => {
        const verdict = verdicts[step.id];
        if (verdict?.basis === basisOf(step)) return { step, state: verdict.status, verdict };
        const isStarted = (await stateOf(step, this.module.root)) === "started";
        if (!isStarted) return { step, state: "not-started" };
        const wasGraded = verdict && verdict.status !== "not-started";
        return wasGraded ? { step, state: "stale", verdict } : { step, state: "ungraded" };
      }),
    );
  }

  basis(steps?: Step[]): BasisOf {
    return takeBasis(this.module.root, this.grader.buildKey, steps);
  }

  #verdicts(): Verdicts {
    return { ...this.#file?.read().steps, ...this.#unstored };
  }

  #remember(reports: StepReport[], before: BasisOf): void {
    const after = this.basis(reports.map(({ id }) => stepById(id)));
    for (const report of reports) {
      const step = stepById(report.id);
      // A file that was saved during the run may have been graded in either form.
      if (before(step) === after(step)) this.#unstored[step.id] = verdictOf(report, after(step));
    }
    if (!this.#file) return;
    try {
      this.#file.write({ steps: this.#verdicts() });
      this.#unstored = {};
      this.trouble = undefined;
    } catch (error) {
      this.trouble = `Your progress was not saved. ${messageOf(error)}`;
    }
  }
}
