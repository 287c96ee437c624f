import type { Report, StepReport } from "../../protocol/report.ts";
import type { Verdicts } from "./examiner.ts";
import { type Scheme, type StepScheme, weightOf } from "./scheme.ts";

export interface Mark {
  score: number;
  outOf: number;
}

export interface CheckMark extends Mark {
  /** It passes before the step's work is done, so it earns nothing. Failed, its score is negative. */
  given?: true;
}

export interface StepMarks extends Mark {
  /** By check id. */
  checks: Record<string, CheckMark>;
  /** The run that earned these marks, where it did better than the step as it was handed in. */
  onReference?: StepReport;
  /** What the step would have earned without `onReference`. */
  asHandedIn?: number;
  /** In an exam: whether the step's bug is fixed, and how the mark came about. */
  exam?: { isFixed: boolean; basis: string[] };
}

export interface Marks extends Mark {
  /** By step id. */
  steps: Record<string, StepMarks>;
  /** What bears on the mark beside the checks: files that were set aside, lateness, an override. */
  remarks: string[];
  /** What lateness cost. The score is after it. */
  penalty?: number;
  /** The instructor's. */
  comment?: string;
  /** The instructor set the score, or a step's. */
  overridden?: true;
}

export interface MarkedReport extends Report {
  marks: Marks;
}

/** Gives each step the best mark that any of its runs earns. */
export function markReport(verdicts: Verdicts, scheme: Scheme): MarkedReport {
  const { report, onReference = [], givens = {}, remarks = [] } = verdicts;
  const marked = scheme.steps.flatMap((part) => {
    const own = report.steps.find(({ id }) => id === part.step.id);
    if (!own) return [];
    const mark = (run: StepReport): StepMarks =>
      markRun(run, part, scheme.strict, givens[own.id] ?? []);
    const asHandedIn = mark(own);
    const best = onReference
      .filter(({ id }) => id === own.id)
      .map((run): StepMarks => ({ ...mark(run), onReference: run, asHandedIn: asHandedIn.score }))
      .reduce((best, next) => (next.score > best.score ? next : best), asHandedIn);
    return [[own.id, best] as const];
  });
  const steps = Object.fromEntries(marked);
  return { ...report, marks: { ...totalOf(Object.values(steps)), steps, remarks } };
}

/** What could not be graded has no mark, and not a zero, until the instructor gives it one. */
export function hasMark({ problem, marks }: MarkedReport): boolean {
  return problem === undefined || marks.overridden === true;
}

/** Each step's run that its marks are for. */
export function markedRuns({ steps, marks }: MarkedReport): StepReport[] {
  return steps.map((step) => marks.steps[step.id]?.onReference ?? step);
}

/** The parts are rounded already, so that a gradebook's columns add up to its total. */
export function totalOf(parts: Mark[]): Mark {
  const total = (key: keyof Mark): number => round(sum(parts.map((part) => part[key])));
  return { score: total("score"), outOf: total("outOf") };
}

/** "7.5 of 10". */
export function formatMark({ score, outOf }: Mark): string {
  return `${round(score)} of ${round(outOf)}`;
}

/** Short of full marks never reads as 100. */
export function percentOf({ score, outOf }: Mark): number {
  if (outOf <= 0) return 0;
  return Math.min(round((100 * score) / outOf, 1), score < outOf ? 99.9 : Number.POSITIVE_INFINITY);
}

export function round(value: number, digits = 2): number {
  return Math.round(value * 10 ** digits) / 10 ** digits;
}

/** New checks share the points. A given one that fails costs its share among all the checks. */
function markRun(
  { checks }: StepReport,
  part: StepScheme,
  strict: boolean,
  givens: string[],
): StepMarks {
  const weighted = checks.map((check) => ({ ...check, weight: weightOf(check, part, strict) }));
  const counted = weighted.filter(({ weight }) => weight > 0);
  const fresh = counted.filter(({ id }) => !givens.includes(id));
  // A course file may count nothing else, and its points must be within reach.
  const earning = fresh.length > 0 ? fresh : counted;
  const shareAmong = (group: typeof weighted, weight: number): number =>
    (part.points * weight) / sum(group.map((check) => check.weight));

  const marks = new Map<string, CheckMark>(checks.map(({ id }) => [id, { score: 0, outOf: 0 }]));
  let score = 0;
  for (const { id, status, weight } of earning) {
    const outOf = shareAmong(earning, weight);
    if (status === "passed") score += outOf;
    marks.set(id, { score: status === "passed" ? round(outOf, 4) : 0, outOf: round(outOf, 4) });
  }
  for (const { id, status, weight } of counted.filter((check) => !earning.includes(check))) {
    const cost = status === "passed" ? 0 : Math.min(score, shareAmong(counted, weight));
    score -= cost;
    marks.set(id, { score: cost > 0 ? -round(cost, 4) : 0, outOf: 0, given: true });
  }
  const outOf = counted.length > 0 ? round(part.points) : 0;
  return { score: round(score), outOf, checks: Object.fromEntries(marks) };
}

function sum(values: number[]): number {
  return values.reduce((total, value) => total + value, 0);
}
