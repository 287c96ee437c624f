import type { CheckReport, StepReport } from "../../protocol/report.ts";
import { causeIn, heldBackBy } from "../marks/mark-text.ts";
import { type MarkedReport, markedRuns } from "../marks/marks.ts";

/** These keep a tally's size apart from the class's. */
const WORDINGS_KEPT = 20;
const EXAMPLES_KEPT = 8;

export interface CheckTally {
  step: Pick<StepReport, "id" | "title">;
  check: Pick<CheckReport, "id" | "title" | "required">;
  /** Submissions that started the step. */
  tried: number;
  passed: number;
  /** Submissions for which this was the step's first check to fail. */
  tripped: number;
  /** The row numbers of the first few of those. */
  examples: number[];
  /** How many of those were told each thing. */
  wordings: Map<string, number>;
}

/** How the class did on each check. It reads one report at a time, and keeps none. */
export class Tally {
  readonly #checks = new Map<string, CheckTally>();

  add(report: MarkedReport, rowNumber: number): void {
    const { marks } = report;
    let hasCause = false;
    for (const step of markedRuns(report)) {
      const isStarted = step.status !== "not-started";
      for (const check of step.checks) {
        const tally = this.#tallyOf(step, check);
        if (isStarted) tally.tried++;
        if (check.status === "passed") tally.passed++;
      }
      // One bug fails many checks. The first is the nearest to its cause.
      const first = step.checks.find(({ id, status }) => {
        const mark = marks.steps[step.id]?.checks[id];
        return status !== "passed" && (mark?.outOf || mark?.given);
      });
      if (isStarted && first) countFailure(this.#tallyOf(step, first), wordingOf(first), rowNumber);
      else if (!hasCause) hasCause = this.#countUnmarkedCause(report, step, rowNumber);
    }
  }

  /** A bug in a step that is not being marked shows nowhere else. */
  #countUnmarkedCause({ steps }: MarkedReport, marked: StepReport, rowNumber: number): boolean {
    const own = steps.find(({ id }) => id === marked.id);
    const check = own && heldBackBy(own, marked);
    if (!check || steps.some(({ id }) => id === check.detail?.earlierStep)) return false;
    countFailure(this.#tallyOf(marked, check), causeIn(own, marked), rowNumber);
    return true;
  }

  ofStep(id: string): CheckTally[] {
    return [...this.#checks.values()].filter(({ step }) => step.id === id);
  }

  commonestFailures(count: number): CheckTally[] {
    const failures = [...this.#checks.values()].filter(({ tripped }) => tripped > 0);
    return failures.sort((a, b) => b.tripped - a.tripped).slice(0, count);
  }

  #tallyOf(step: StepReport, { id, title, required }: CheckReport): CheckTally {
    const key = `${step.id}/${id}`;
    const tally = this.#checks.get(key) ?? {
      step: { id: step.id, title: step.title },
      check: { id, title, required },
      tried: 0,
      passed: 0,
      tripped: 0,
      examples: [],
      wordings: new Map(),
    };
    this.#checks.set(key, tally);
    return tally;
  }
}

/** Leaves out the file and line, which differ between learners who made the same mistake. */
function wordingOf({ detail, message = "" }: CheckReport): string {
  if (!detail) return message;
  const cause = detail.causes[0]?.replace(/ \(steps\/\S+\)$/, "");
  if (cause || !detail.expected) return cause ?? detail.happened;
  return `Expected: ${detail.expected}\nHappened: ${detail.happened}`;
}

function countFailure(tally: CheckTally, wording: string, rowNumber: number): void {
  tally.tripped++;
  if (tally.examples.length < EXAMPLES_KEPT) tally.examples.push(rowNumber);
  const before = tally.wordings.get(wording) ?? 0;
  if (before > 0 || tally.wordings.size < WORDINGS_KEPT) tally.wordings.set(wording, before + 1);
}
