import type { Report, StepReport } from "../../protocol/report.ts";
import { type Scheme, type StepScheme, weightOf } from "./scheme.ts";

export interface Mark {
  score: number;
  outOf: number;
}

export interface StepMarks extends Mark {
  /** By check id. */
  checks: Record<string, Mark>;
}

export interface Marks extends Mark {
  /** By step id. */
  steps: Record<string, StepMarks>;
}

export interface MarkedReport extends Report {
  marks: Marks;
}

/** Shares each step's points among its checks. A check earns all of its share, or none. */
export function markReport(report: Report, scheme: Scheme): MarkedReport {
  const marked = scheme.steps.flatMap((part) => {
    const step = report.steps.find(({ id }) => id === part.step.id);
    return step ? [[step.id, markStep(step, part, scheme.strict)] as const] : [];
  });
  // The steps are rounded first, so that a gradebook's columns add up to its total.
  const total = (key: keyof Mark): number => round(sum(marked.map(([, mark]) => mark[key])));
  const marks = { score: total("score"), outOf: total("outOf"), steps: Object.fromEntries(marked) };
  return { ...report, marks };
}

/** "7.5 of 10". */
export function formatMark({ score, outOf }: Mark): string {
  return `${round(score)} of ${round(outOf)}`;
}

export function percentOf({ score, outOf }: Mark): number {
  return outOf > 0 ? round((100 * score) / outOf, 1) : 0;
}

export function round(value: number, digits = 2): number {
  return Math.round(value * 10 ** digits) / 10 ** digits;
}

function markStep({ checks }: StepReport, part: StepScheme, strict: boolean): StepMarks {
  const allWeight = sum(checks.map((check) => weightOf(check, part, strict)));
  const shares = checks.map((check) => {
    const outOf = allWeight > 0 ? (part.points * weightOf(check, part, strict)) / allWeight : 0;
    return { id: check.id, score: check.status === "passed" ? outOf : 0, outOf };
  });
  return {
    score: round(sum(shares.map(({ score }) => score))),
    outOf: round(sum(shares.map(({ outOf }) => outOf))),
    checks: Object.fromEntries(
      shares.map(({ id, score, outOf }) => [
        id,
        { score: round(score, 4), outOf: round(outOf, 4) },
      ]),
    ),
  };
}

function sum(values: number[]): number {
  return values.reduce((total, value) => total + value, 0);
}
