import type { CheckReport, StepReport } from "../../protocol/report.ts";
import { heldBackBy } from "../marks/mark-text.ts";
import { type MarkedReport, markedRuns } from "../marks/marks.ts";

/** These keep a tally's size apart from the class's. */
const WORDINGS_KEPT = 20;
const EXAMPLES_KEPT = 8;

const DID_NOT_LOAD = "The code does not load";

export interface CheckTally {
  step: Pick<StepReport, "id" | "title">;
  check: Pick<CheckReport, "id" | "title" | "required">;
  /** Submissions that started the step. */
  tried: number;
  passed: number;
}

/** One way in which submissions first went wrong. */
export interface FailureTally {
  step: string;
  title: string;
  /** Undefined where the cause is not one check's. */
  checkId?: string;
  /** How many submissions did. */
  tripped: number;
  /** The row numbers of the first few of those. */
  examples: number[];
  /** How many of those were told each thing. */
  wordings: Map<string, number>;
}

/** How the class did on each check. It reads one report at a time, and keeps none. */
export class Tally {
  readonly #checks = new Map<string, CheckTally>();
  readonly #failures = new Map<string, FailureTally>();

  add(report: MarkedReport, rowNumber: number): void {
    let hasCause = false;
    for (const step of markedRuns(report)) {
      const isStarted = step.status !== "not-started";
      for (const check of step.checks) {
        const tally = this.#tallyOf(step, check);
        if (isStarted) tally.tried++;
        if (check.status === "passed") tally.passed++;
      }
      const { score = 0, outOf = 0, checks = {} } = report.marks.steps[step.id] ?? {};
      // One bug fails many checks. The first is the nearest to its cause.
      const first = step.checks.find(
        ({ id, status }) => status !== "passed" && (checks[id]?.outOf || checks[id]?.given),
      );
      if (isStarted && first && score < outOf) this.#countCheck(step, first, rowNumber);
      else if (!hasCause) hasCause = this.#countUnmarkedCause(report, step, rowNumber);
    }
  }

  ofStep(id: string): CheckTally[] {
    return [...this.#checks.values()].filter(({ step }) => step.id === id);
  }

  commonestFailures(count: number): FailureTally[] {
    return [...this.#failures.values()].sort((a, b) => b.tripped - a.tripped).slice(0, count);
  }

  /** Code that does not load fails every check, and has nothing to do with the first. */
  #countCheck({ id: step }: StepReport, check: CheckReport, rowNumber: number): void {
    const wording = wordingOf(check);
    if (check.detail?.didNotLoad) this.#count({ step, title: DID_NOT_LOAD }, wording, rowNumber);
    else this.#count({ step, title: check.title, checkId: check.id }, wording, rowNumber);
  }

  /** A bug in a step that is not being marked shows nowhere else. It is that step's, and cost nothing. */
  #countUnmarkedCause({ steps }: MarkedReport, marked: StepReport, rowNumber: number): boolean {
    const own = steps.find(({ id }) => id === marked.id);
    const check = own && heldBackBy(own, marked);
    const step = check?.detail?.earlierStep;
    if (!check || !step || steps.some(({ id }) => id === step)) return false;
    this.#count(
      { step, title: "A bug in this step, which is not marked, cost no marks" },
      wordingOf(check),
      rowNumber,
    );
    return true;
  }

  #count(
    cause: Pick<FailureTally, "step" | "title" | "checkId">,
    wording: string,
    rowNumber: number,
  ): void {
    const key = JSON.stringify([cause.step, cause.title, cause.checkId ?? wording]);
    const tally: FailureTally = this.#failures.get(key) ?? {
      ...cause,
      tripped: 0,
      examples: [],
      wordings: new Map(),
    };
    this.#failures.set(key, tally);
    tally.tripped++;
    if (tally.examples.length < EXAMPLES_KEPT) tally.examples.push(rowNumber);
    const before = tally.wordings.get(wording) ?? 0;
    if (before > 0 || tally.wordings.size < WORDINGS_KEPT) tally.wordings.set(wording, before + 1);
  }

  #tallyOf(step: StepReport, { id, title, required }: CheckReport): CheckTally {
    const key = `${step.id}/${id}`;
    const tally = this.#checks.get(key) ?? {
      step: { id: step.id, title: step.title },
      check: { id, title, required },
      tried: 0,
      passed: 0,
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
