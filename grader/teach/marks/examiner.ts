import { type Step, stepsBefore } from "../../course/course.ts";
import { type Files, readFiles } from "../../files.ts";
import { REFERENCE_ROOT } from "../../paths.ts";
import type { CheckReport, Report, StepReport } from "../../protocol/report.ts";
import { DEFAULT_SEED, type GradeRequest, type Grader } from "../../runner/grader.ts";
import type { LearnerModule } from "../../runner/learner-module.ts";
import { canMark, hasStandIn } from "../../runner/stand-ins.ts";
import { Tampering } from "../../runner/tampering.ts";
import { cached } from "../cached.ts";
import { digestOfFiles } from "../submission/read-work.ts";
import { heldReport } from "../submission/refused-report.ts";
import { withScratchModule } from "../submission/scratch-module.ts";
import { type Scheme, type StepScheme, weightOf } from "./scheme.ts";
import { startingPoints } from "./starting-points.ts";
import { Turns } from "./turns.ts";

const ESTIMATE =
  "The marks of an unfinished step are an estimate. Your instructor marks with a stand-in for each " +
  "earlier step, so that one bug costs marks once and only new work earns.";

/** All that marks are worked out from. */
export interface Verdicts {
  /** As the learner gets it at home. */
  report: Report;
  /** Steps that lost marks, graded again with the reference standing in for earlier steps. */
  onReference?: StepReport[];
  /** By step id, the checks that pass before any of the step's work is done. */
  givens?: Record<string, string[]>;
  remarks?: string[];
}

interface Conditions extends Pick<GradeRequest, "signal" | "confined"> {
  /** Each step is graded once, with the reference in place of the scheme's other steps. */
  isExam?: boolean;
}

type StepRequest = Omit<GradeRequest, "steps">;

/** Does the grading that a mark needs and a verdict does not. One serves any number of modules. */
export class Examiner {
  readonly request: Omit<GradeRequest, "module">;
  readonly #turns = new Turns();
  readonly #givens = new Map<Step, Promise<string[]>>();
  readonly #isExam: boolean;
  #workbookKey?: string;

  constructor(
    private readonly grader: Grader,
    private readonly scheme: Scheme,
    { isExam = false, ...conditions }: Conditions = {},
  ) {
    this.#isExam = isExam;
    const { steps, strict, isolated, seed = DEFAULT_SEED } = scheme;
    // One step at a time, so that a class's --jobs is all the parallelism that there is.
    const plan = { steps: steps.map(({ step }) => step), jobs: 1 };
    const standIns = isExam ? plan.steps.map(({ id }) => id) : undefined;
    this.request = { ...plan, strict, isolated, seed, standIns, ...conditions };
  }

  /** Changes with the workbook's code and with its reference. */
  get workbookKey(): string {
    this.#workbookKey ??= `${this.grader.buildKey}-${digestOfFiles(readFiles(REFERENCE_ROOT)).slice(0, 16)}`;
    return this.#workbookKey;
  }

  async examine(module: LearnerModule): Promise<Verdicts> {
    try {
      const report = await this.#turns.shared(() => this.grader.grade({ ...this.request, module }));
      return await this.review(module, report);
    } catch (error) {
      if (!(error instanceof Tampering)) throw error;
      return { report: heldReport(this.grader, this.request, error) };
    }
  }

  /** Confirms a report's timeouts, and finds out what its steps are worth without earlier bugs. */
  async review(module: LearnerModule, first: Report): Promise<Verdicts> {
    const request = { ...this.request, module };
    const steps = [...first.steps];
    const onReference: StepReport[] = [];
    const givens: Record<string, string[]> = {};
    for (const part of this.scheme.steps) {
      const index = steps.findIndex(({ id }) => id === part.step.id);
      const run = steps[index];
      if (!run || run.status === "not-started") continue;
      const confirmed = await this.#confirm(part, request, run);
      steps[index] = confirmed;
      if (this.#isExam) continue;
      onReference.push(...(await this.#tryOnReference(part, request, confirmed)));
      givens[run.id] = await this.#givensOf(part.step);
    }
    // The interruption may be what ended a check, and that is no verdict.
    request.signal?.throwIfAborted();
    const passed = steps.length > 0 && steps.every(({ status }) => status === "passed");
    return {
      report: { ...first, steps, passed },
      onReference,
      givens,
      remarks: canMark() ? [] : [ESTIMATE],
    };
  }

  /** The ids of the checks that these files of the workbook's own fail, on the scheme's seed. */
  failingOn(step: Step, files: Files, name: string): Promise<string[]> {
    const { seed } = this.request;
    const key = [this.workbookKey, seed, digestOfFiles(files)].join();
    return cached(`failing/${name}`, key, async () => {
      const passing = await this.#passingOn(step, [files], seed);
      return this.grader.checksOf(step).flatMap(({ id }) => (passing.includes(id) ? [] : id));
    });
  }

  async #tryOnReference(
    part: StepScheme,
    request: StepRequest,
    own: StepReport,
  ): Promise<StepReport[]> {
    const ownEarlier = stepsBefore(part.step).filter(
      (step) => hasStandIn(step) && !own.standIns.includes(step.id),
    );
    if (request.isolated || ownEarlier.length === 0 || this.#lost(part, own).length === 0)
      return [];
    const runWith = async (standIns: Partial<GradeRequest>): Promise<StepReport> => {
      const again = { ...request, ...standIns };
      return this.#confirm(part, again, await this.#shared(part.step, again), own);
    };
    const isolated = await runWith({ isolated: true });
    // A step may need an export that only the learner's other steps have. Then only the broken ones give way.
    const blamed = [...new Set(own.checks.flatMap(({ detail }) => detail?.earlierStep ?? []))];
    const isWorthTrying =
      blamed.length > 0 &&
      blamed.length < ownEarlier.length &&
      this.#lost(part, isolated).length > 0;
    return isWorthTrying ? [isolated, await runWith({ standIns: blamed })] : [isolated];
  }

  /** A busy machine can time right code out, so it is tried again while nothing else is graded. */
  async #confirm(
    part: StepScheme,
    request: StepRequest,
    run: StepReport,
    confirmed?: StepReport,
  ): Promise<StepReport> {
    const known = confirmed?.checks.filter(timedOut).map(({ id }) => id) ?? [];
    const doubtful = this.#lost(part, run).filter(
      (check) => timedOut(check) && !known.includes(check.id),
    );
    return doubtful.length > 0 ? this.#again(part.step, request, run) : run;
  }

  async #again(step: Step, request: StepRequest, first: StepReport): Promise<StepReport> {
    const second = await this.#turns.alone(() => this.#grade(step, request));
    return second.checks.filter(timedOut).length < first.checks.filter(timedOut).length
      ? second
      : first;
  }

  #lost(part: StepScheme, { checks }: StepReport): CheckReport[] {
    const { strict } = this.scheme;
    return checks.filter((check) => check.status !== "passed" && weightOf(check, part, strict) > 0);
  }

  #givensOf(step: Step): Promise<string[]> {
    const givens = this.#givens.get(step) ?? this.#findGivens(step);
    this.#givens.set(step, givens);
    return givens;
  }

  /** Found on the default seed, so that a check's share is the same for everybody. */
  async #findGivens(step: Step): Promise<string[]> {
    const points = startingPoints(step);
    const key = [
      this.workbookKey,
      ...points.map((files) => digestOfFiles(files).slice(0, 16)),
    ].join();
    return cached(`givens/${step.id}`, key, () => this.#passingOn(step, points));
  }

  async #passingOn(step: Step, points: Files[], seed?: number): Promise<string[]> {
    const passing = new Set<string>();
    for (const files of points) {
      const { checks } = await withScratchModule(files, async (module) => {
        const request = { module, seed, jobs: 1, signal: this.request.signal };
        const run = await this.#shared(step, request);
        return run.checks.some(timedOut) ? this.#again(step, request, run) : run;
      });
      for (const { id, status } of checks) if (status === "passed") passing.add(id);
    }
    this.request.signal?.throwIfAborted();
    return [...passing];
  }

  #shared(step: Step, request: StepRequest): Promise<StepReport> {
    return this.#turns.shared(() => this.#grade(step, request));
  }

  async #grade(step: Step, request: StepRequest): Promise<StepReport> {
    const { steps } = await this.grader.grade({ ...request, steps: [step] });
    return steps[0] as StepReport;
  }
}

function timedOut({ status }: CheckReport): boolean {
  return status === "timeout";
}
