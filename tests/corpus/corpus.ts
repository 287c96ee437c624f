import { existsSync, readdirSync } from "node:fs";
import { folderOf, type Step } from "../../grader/course/course.ts";
import type { StepReport } from "../../grader/protocol/report.ts";
import type { Grader } from "../../grader/runner/grader.ts";
import { type Base, type Edits, withSubmission } from "../support/submission.ts";

interface Entry {
  name: string;
  edits: Edits;
  /** What the edits are laid over. The solutions, unless it says otherwise. */
  base?: Base;
  /** The id of the drill that it is. */
  drill?: string;
}

/** A submission that breaks the contract. */
export interface Wrong extends Entry {
  /** The id of the check that must not pass. */
  caughtBy: string;
  /** What that check's message must say: the real cause. */
  says: RegExp;
}

/** A submission that keeps the contract, in another way than the solutions do. */
export interface Right extends Entry {
  /** It passes the stretch checks too. */
  strict?: boolean;
  /** A note that it must get. */
  noted?: RegExp;
}

const WHOLE = new URL("./whole/", import.meta.url);
/** Whole submissions that were written before their step gained a stretch check. */
const OLDER_THAN_A_STRETCH = [
  "terse/02-context",
  "thorough/02-context",
  "terse/08-failure-drills",
  "labs/run-control",
];

/**
 * A step's part of the corpus: the file in edits/ that is named after it, and the submissions in
 * whole/, which a model wrote from the lessons alone, with no sight of the solutions or checks.
 */
export async function corpusOf(step: Step): Promise<{ wrong: Wrong[]; right: Right[] }> {
  const { wrong, right } = await import(
    /* @vite-ignore */ new URL(`./edits/${step.id}.ts`, import.meta.url).href
  );
  const whole = readdirSync(WHOLE)
    .filter((base) => existsSync(new URL(`${base}/${folderOf(step)}`, WHOLE)))
    .map((base) => ({
      name: `whole/${base}`,
      base,
      edits: {},
      strict: !OLDER_THAN_A_STRETCH.includes(`${base}/${step.id}`),
    }));
  return { wrong, right: [...right, ...whole] };
}

/** Runs a wrong submission's catcher, or all the checks of a right one. */
export function gradeEntry(
  grader: Grader,
  step: Step,
  entry: Wrong | Right,
  whole = false,
): Promise<StepReport> {
  const options =
    "caughtBy" in entry
      ? !whole && { check: entry.caughtBy, bail: !mayBlameEarlierStep(step, entry) }
      : { strict: entry.strict };
  return withSubmission(entry, async (module) => {
    const report = await grader.grade({ steps: [step], module, ...options });
    return report.steps[0] as StepReport;
  });
}

/** Where the earlier steps are the reference's, to run a check again on the reference shows nothing. */
function mayBlameEarlierStep(step: Step, { base = "solutions", edits }: Entry): boolean {
  return (
    base !== "solutions" ||
    Object.keys(edits).some((path) => !path.startsWith(`${folderOf(step)}/`))
  );
}

/** Whether "Look at" names a file that the entry has edited. */
export function pointsAtEdit({ edits }: Entry, { checks }: StepReport): boolean {
  return Object.keys(edits).some((path) => checks[0]?.at?.file === `steps/${path}`);
}

/** What is amiss with the verdict on an entry, if anything. */
export function misjudgement(
  entry: Wrong | Right,
  { status, checks }: StepReport,
): string | undefined {
  if (!("caughtBy" in entry)) {
    const failing = checks.filter(
      (check) => check.status !== "passed" && (check.required || entry.strict),
    );
    const notes = checks.flatMap((check) => check.notes ?? []).join("\n");
    if (entry.noted?.test(notes) === false) return `No note matches ${entry.noted}:\n${notes}`;
    if (status === "passed") return undefined;
    return `It is right, and is ${status}.\n${failing.map(({ id, message }) => `${id}: ${message}`).join("\n")}`;
  }
  const catcher = checks.find(({ id }) => id === entry.caughtBy);
  if (!catcher?.message) return `It is wrong, and ${entry.caughtBy} did not catch it.`;
  if (entry.says.test(catcher.message)) return undefined;
  return `The message does not match ${entry.says}:\n${catcher.message}`;
}
