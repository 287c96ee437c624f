import { availableParallelism } from "node:os";
import { resolve } from "node:path";
import { refuseStages } from "../../course/select-steps.ts";
import { EXIT, UsageError } from "../../errors.ts";
import { interruptSignal } from "../../interrupt.ts";
import { callerDir } from "../../paths.ts";
import { progressLine } from "../../report/progress-line.ts";
import { indent } from "../../report/text.ts";
import { withGrader } from "../../runner/grader.ts";
import { refuseToMarkInHandout } from "../../runner/stand-ins.ts";
import { examScheme } from "../exam/exam-marks.ts";
import { readExamKey } from "../exam/key.ts";
import type { SchemeFlags } from "../marks/scheme.ts";
import { gradeClass } from "./grade-class.ts";
import type { ClassPageRenderer } from "./page-data.ts";
import { type ClassPlan, type PlanOptions, withPlan } from "./plan.ts";
import { ClassProgress } from "./progress.ts";
import { schemeOfRun } from "./results/assignment.ts";
import { readRecord } from "./results/record.ts";
import { renderClassSummary } from "./summary.ts";

/** A job that runs Postgres takes most of a gigabyte. */
const MAX_DEFAULT_JOBS = 8;

export interface ClassOptions extends SchemeFlags, PlanOptions {
  out: string;
  /** The folder that `lab exam` wrote. */
  exam?: string;
  steps?: string[];
  jobs?: number;
  databaseUrl?: string;
}

/** The `class` command. Gives its exit code, which the marks have no part in. */
export async function runClass(
  path: string,
  options: ClassOptions,
  renderPage: ClassPageRenderer,
): Promise<number> {
  if (options.out === "") throw new UsageError("--out must name a folder, such as --out results.");
  refuseToMarkInHandout();
  const outDir = resolve(callerDir(), options.out);
  const stepArgs = options.steps?.flatMap((list) => list.split(",")) ?? [];
  refuseStages(stepArgs);
  const { assignment } = await readRecord(outDir);
  const { scheme: given, labs } = await schemeOfRun(stepArgs, options, assignment, outDir);
  const exam = options.exam === undefined ? assignment?.exam : readExamKey(options.exam);
  if (exam && (stepArgs.length > 0 || options.isolated))
    throw new UsageError(
      `${outDir} holds an exam's marks, to which --steps and --isolated do not apply.`,
    );
  const scheme = exam ? examScheme(given, exam) : given;
  return withPlan({ path, outDir, scheme, labs, exam }, options, (plan) =>
    markClass(plan, options, renderPage),
  );
}

async function markClass(
  plan: ClassPlan,
  options: ClassOptions,
  renderPage: ClassPageRenderer,
): Promise<number> {
  const { out, databaseUrl } = options;
  const jobs = jobsFor(options);
  const signal = interruptSignal();
  const progress = new ClassProgress(plan.learners.length);
  try {
    const onRow = progress.add.bind(progress);
    const outcome = await withGrader({ databaseUrl }, (grader) =>
      gradeClass(grader, { ...plan, jobs, signal, onRow, renderPage }),
    ).finally(progressLine.clear);
    console.log(`\n${renderClassSummary(outcome, plan, out)}`);
    return outcome.rows.some(({ status }) => status === "error") ? EXIT.graderFault : EXIT.passed;
  } catch (error) {
    if (progress.done > 0) {
      const done = `${progress.done} of ${plan.learners.length} submissions are done and saved.`;
      console.error(
        indent(0, `${done} Run the same command to finish, and to write the gradebook.`),
      );
    }
    throw error;
  }
}

function jobsFor({ jobs }: ClassOptions): number {
  const cores = availableParallelism();
  if (jobs !== undefined && jobs > 2 * cores) {
    const warning = `--jobs ${jobs} is far above this machine's ${cores} cores. Right answers may run out of time.`;
    console.error(indent(0, warning));
  }
  // One more than the cores, because a submission spends part of its time waiting.
  return jobs ?? Math.min(cores + 1, MAX_DEFAULT_JOBS);
}
