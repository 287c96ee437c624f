import { existsSync, realpathSync } from "node:fs";
import { availableParallelism } from "node:os";
import { resolve } from "node:path";
import { EXIT, UsageError } from "../../errors.ts";
import { interruptSignal } from "../../interrupt.ts";
import { callerDir } from "../../paths.ts";
import { progressLine } from "../../report/progress-line.ts";
import { indent } from "../../report/text.ts";
import { withGrader } from "../../runner/grader.ts";
import { type SchemeFlags, schemeFor } from "../marks/scheme.ts";
import { gradeClass } from "./grade-class.ts";
import type { ClassPageRenderer } from "./page-data.ts";
import { ClassProgress } from "./progress.ts";
import { ResultsFolder } from "./results-folder.ts";
import { readRoster } from "./roster.ts";
import { renderClassSummary } from "./summary.ts";

/** A job that runs Postgres takes most of a gigabyte. */
const MAX_DEFAULT_JOBS = 8;

export interface ClassOptions extends SchemeFlags {
  out: string;
  steps?: string[];
  jobs?: number;
  regrade?: boolean;
  databaseUrl?: string;
}

/** The `class` command. Gives its exit code, which the marks have no part in. */
export async function runClass(
  dir: string,
  options: ClassOptions,
  renderPage: ClassPageRenderer,
): Promise<number> {
  const { out, regrade, databaseUrl } = options;
  const scheme = await schemeFor(options.steps?.flatMap((list) => list.split(",")) ?? [], options);
  const outDir = resolve(callerDir(), out);
  if (out === "" || (existsSync(outDir) && realpathSync(outDir) === realpathSync(dir))) {
    throw new UsageError("--out must name a folder of its own, such as --out results.");
  }
  const roster = readRoster(dir, outDir);
  const results = new ResultsFolder(outDir);
  const jobs = jobsFor(options);
  const signal = interruptSignal();

  const progress = new ClassProgress(roster.submissions.length);
  try {
    const onRow = progress.add.bind(progress);
    const outcome = await withGrader({ databaseUrl }, (grader) =>
      gradeClass(grader, { roster, scheme, results, jobs, regrade, signal, onRow, renderPage }),
    ).finally(progressLine.clear);
    const { strays } = roster;
    console.log(`\n${renderClassSummary({ ...outcome, out, strays, backups: results.backups })}`);
    return outcome.rows.some(({ status }) => status === "error") ? EXIT.graderFault : EXIT.passed;
  } catch (error) {
    if (progress.done > 0) {
      const done = `${progress.done} of ${roster.submissions.length} submissions are done and saved.`;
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
