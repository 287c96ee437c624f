import type { StepReport } from "../../protocol/report.ts";
import type { Mark, MarkedReport } from "../marks/marks.ts";
import type { Submission } from "./roster.ts";
import type { RefusalKind } from "./submission/refusal.ts";

/** All that is kept of a submission in memory. Its messages stay on disk. */
export interface Row {
  name: string;
  source: string;
  /** "error" is a fault of the grader's own, and the only status without a mark. */
  status: "graded" | RefusalKind | "error";
  /** Why it was not graded, or what else the instructor should know. */
  reason: string;
  mark?: Mark;
  /** In the scheme's order. */
  steps: StepCell[];
}

export interface StepCell extends Mark {
  status: StepReport["status"];
}

export function rowOf(submission: Submission, status: Row["status"], report: MarkedReport): Row {
  const { score, outOf } = report.marks;
  const steps = report.steps.map(({ id, status }) => {
    const { score = 0, outOf = 0 } = report.marks.steps[id] ?? {};
    return { status, score, outOf };
  });
  return { ...aboutOf(submission, report.problem), status, mark: { score, outOf }, steps };
}

export function faultRow(submission: Submission, reason: string): Row {
  return { ...aboutOf(submission, reason), status: "error", steps: [] };
}

export function stepsPassed({ steps }: Row): number {
  return steps.filter(({ status }) => status === "passed").length;
}

/** The path of a submission's report or feedback within the results folder. */
export function reportPath({ name }: { name: string }, ending: "json" | "txt"): string {
  return `reports/${name}.${ending}`;
}

function aboutOf(
  { name, source, namesake }: Submission,
  problem: string | undefined,
): Pick<Row, "name" | "source" | "reason"> {
  const clash = namesake && `${source} and ${namesake} have the same name, and each has a row.`;
  return { name, source, reason: [problem, clash].filter(Boolean).join(" ") };
}
