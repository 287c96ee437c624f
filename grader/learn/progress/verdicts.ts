import { join } from "node:path";
import { firstFailing, type StepReport } from "../../protocol/report.ts";
import { isObject, isRecordOf, StateFile, stateDir } from "../../workspace/state-file.ts";

/** What is kept of a step's last full grading. */
export interface Verdict {
  basis: string;
  /** By the required checks, with or without `--strict`. */
  status: StepReport["status"];
  required: Tally;
  stretch: Tally;
  /** The check to work on next. */
  failing?: FailingCheck;
}

export interface Tally {
  passed: number;
  of: number;
}

export interface FailingCheck {
  id: string;
  happened?: string;
  /** The id of the earlier step in which the cause lies. */
  earlierStep?: string;
  /** Where to look, when the check failed because a file does not load. */
  toMend?: string;
}

/** By step id. */
export type Verdicts = Record<string, Verdict>;

export function progressFile(): StateFile<{ steps: Verdicts }> {
  return new StateFile(join(stateDir(), "progress.json"), {
    version: 1,
    isValid: ({ steps }) => isRecordOf(steps, isVerdict),
    empty: { steps: {} },
  });
}

export function verdictOf(report: StepReport, basis: string): Verdict {
  const tally = (wanted: boolean): Tally => {
    const checks = report.checks.filter((check) => check.required === wanted);
    return { passed: checks.filter(({ status }) => status === "passed").length, of: checks.length };
  };
  const required = tally(true);
  const hasPassed = required.of > 0 && required.passed === required.of;
  const status = hasPassed ? "passed" : report.status;
  return { basis, status, required, stretch: tally(false), failing: failingCheckOf(report) };
}

function failingCheckOf(report: StepReport): FailingCheck | undefined {
  const check = firstFailing(report);
  if (!check) return undefined;
  const { happened, earlierStep, didNotLoad, look } = check.detail ?? {};
  return { id: check.id, happened, earlierStep, toMend: didNotLoad ? look : undefined };
}

function isVerdict(value: unknown): boolean {
  return (
    isObject(value) &&
    typeof value.basis === "string" &&
    ["passed", "failed", "not-started"].includes(value.status as string) &&
    [value.required, value.stretch].every(isTally) &&
    (value.failing === undefined || isRecordOf(value.failing, (part) => typeof part === "string"))
  );
}

function isTally(value: unknown): boolean {
  return isObject(value) && Number.isInteger(value.passed) && Number.isInteger(value.of);
}
