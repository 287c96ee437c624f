import { z } from "zod";
import { firstFailing, type StepReport } from "../../protocol/report.ts";
import { readStored, statePath, writeStored } from "../../workspace/stored-file.ts";
import type { Basis } from "./basis.ts";

const VERSION = 1;

const tallySchema = z.object({ passed: z.int(), of: z.int() });

const failingSchema = z.object({
  id: z.string(),
  /** A stretch check has none, and neither has a verdict from before there were stages. */
  stage: z.int().optional(),
  happened: z.string().optional(),
  /** The id of the earlier step in which the cause lies. */
  earlierStep: z.string().optional(),
  /** Where to look, when the check failed because a file does not load. */
  toMend: z.string().optional(),
  /** In place of the check's usual ones. */
  hints: z.array(z.string()).optional(),
});

const verdictSchema = z.object({
  /** A digest of the workbook's build, and of `files` as they were graded. */
  basis: z.string(),
  files: z.array(z.string()).default([]),
  /** By the required checks, with or without `--strict`. */
  status: z.enum(["passed", "failed", "not-started"]),
  required: tallySchema,
  stretch: tallySchema,
  /** The check to work on next. */
  failing: failingSchema.optional(),
});

/** What is kept of a step's last full grading. */
export type Verdict = z.infer<typeof verdictSchema>;
export type Tally = z.infer<typeof tallySchema>;
export type FailingCheck = z.infer<typeof failingSchema>;

/** By step id. */
export type Verdicts = Record<string, Verdict>;

const progressSchema = z.object({ steps: z.record(z.string(), verdictSchema) });

export function readVerdicts(): Verdicts {
  return readStored(statePath("progress.json"), VERSION, progressSchema, { steps: {} }).steps;
}

export function writeVerdicts(steps: Verdicts): void {
  writeStored(statePath("progress.json"), { version: VERSION, steps });
}

export function verdictOf(report: StepReport, { basis, files }: Basis): Verdict {
  const tally = (wanted: boolean): Tally => {
    const checks = report.checks.filter((check) => check.required === wanted);
    return { passed: checks.filter(({ status }) => status === "passed").length, of: checks.length };
  };
  const required = tally(true);
  const hasPassed = required.of > 0 && required.passed === required.of;
  const status = hasPassed ? "passed" : report.status;
  return { basis, files, status, required, stretch: tally(false), failing: failingCheckOf(report) };
}

export function failingCheckOf(report: StepReport): FailingCheck | undefined {
  const check = firstFailing(report);
  if (!check) return undefined;
  const { happened, earlierStep, didNotLoad, look, hints } = check.detail ?? {};
  return {
    id: check.id,
    stage: check.stage,
    happened,
    earlierStep,
    hints,
    toMend: didNotLoad ? look : undefined,
  };
}
