import type { StepReport } from "../../protocol/report.ts";
import { hasMark, type Mark, type MarkedReport, markedRuns } from "../marks/marks.ts";
import type { RefusalKind } from "../submission/refusal.ts";
import { fileNameOf } from "./names/names.ts";

/** All that is kept of a learner in memory. Their messages stay on disk. */
export interface Row {
  name: string;
  id: string;
  source: string;
  /** docs/marking-a-class.md explains each. */
  status: "graded" | RefusalKind | "missing" | "unmatched" | "pending" | "held" | "error";
  /** Why it was not graded, or what else the instructor should know. */
  reason: string;
  /** Only a row that is graded or overridden has one. */
  mark?: Mark;
  /** In the scheme's order. */
  steps: StepCell[];
  isLate?: boolean;
  penalty?: number;
  isOverridden?: boolean;
  comment?: string;
  /** The digest of the work that was marked, by which the results folder has a copy. */
  work?: string;
  /** Every attempt, by its number from 1. */
  attempts: AttemptLine[];
  /** The number of the one that counts. */
  attempt?: number;
  team?: string;
  isExcused?: boolean;
  /** Whose code it is close to, and in which steps. */
  closeMatch?: string;
}

export interface AttemptLine {
  source: string;
  seenOn?: string;
  /** Why it cannot be graded. */
  problem?: string;
}

export interface StepCell extends Mark {
  status: StepReport["status"];
  /** It was marked on the reference's earlier steps. */
  onReference?: boolean;
  /** The instructor set it. */
  isOverridden?: boolean;
}

export function marksOfRow(
  report: MarkedReport,
  overriddenSteps: string[],
): Pick<Row, "mark" | "steps" | "penalty" | "isOverridden" | "comment"> {
  const { score, outOf, penalty, overridden, comment } = report.marks;
  if (!hasMark(report)) return { steps: [], comment };
  const cells = markedRuns(report).map(({ id, status }) => {
    const { score = 0, outOf = 0, onReference } = report.marks.steps[id] ?? {};
    return {
      status,
      score,
      outOf,
      onReference: Boolean(onReference),
      isOverridden: overriddenSteps.includes(id),
    };
  });
  const steps = report.problem && overriddenSteps.length === 0 ? [] : cells;
  return { mark: { score, outOf }, steps, penalty, isOverridden: overridden, comment };
}

export function stepsPassed({ steps }: Row): number {
  return steps.filter(({ status }) => status === "passed").length;
}

/** The path of a learner's report or feedback within the results folder. */
export function reportPath({ name }: { name: string }, ending: "json" | "txt"): string {
  return `reports/${fileNameOf(name)}.${ending}`;
}
