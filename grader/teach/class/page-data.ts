// What report.html shows, as plain data. The components in web/ui/class draw it.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { plural } from "../../../fixtures/text.ts";
import { labelOf, stepById } from "../../course/course.ts";
import type { StepReport } from "../../protocol/report.ts";
import { byCause, nameOf, titleOf, verdictOf } from "../../report/explanation.ts";
import { formatMark, type MarkedReport, percentOf, round } from "../marks/marks.ts";
import type { Scheme } from "../marks/scheme.ts";
import { type Row, reportPath } from "./row.ts";
import { type CheckTally, Tally } from "./tally.ts";

const FAILURES_SHOWN = 10;

export interface ClassOverview {
  title: string;
  facts: string[];
  steps: ClassStep[];
  rows: ClassRow[];
  strays: string[];
  failures: CommonFailure[];
}

export interface ClassRow extends Row {
  percent?: number;
}

export interface ClassStep {
  label: string;
  name: string;
  points: number;
  started: number;
  checks: (CheckTally["check"] & { passed: number })[];
}

export interface CommonFailure extends Pick<CheckTally, "check" | "tripped" | "examples"> {
  step: string;
  /** What they were told most often, and how many of them were. */
  wording: string;
  times: number;
}

/** Timelines are left to a submission's feedback, to keep the page small. */
export interface SubmissionMessages {
  mark?: string;
  feedbackPath: string;
  jsonPath: string;
  steps: { name: string; verdict: string; failures: { titles: string[]; message?: string }[] }[];
}

/** Is given the overview, and then the messages of each row. */
export type ClassPageRenderer = (
  parts: Iterable<ClassOverview | SubmissionMessages>,
) => Iterable<string>;

interface ClassResults {
  rows: Row[];
  scheme: Scheme;
  strays: string[];
}

/** Reports are read from the results folder one at a time, and never all held. */
export function* classPageParts(
  results: ClassResults,
  resultsDir: string,
): Iterable<ClassOverview | SubmissionMessages> {
  const reportOf = (row: Row): MarkedReport | undefined =>
    row.mark && JSON.parse(readFileSync(join(resultsDir, reportPath(row, "json")), "utf8"));
  const tally = new Tally();
  for (const [rowNumber, row] of results.rows.entries()) {
    const report = reportOf(row);
    if (report) tally.add(report, rowNumber);
  }
  yield overviewOf(results, tally);
  for (const row of results.rows) yield messagesOf(row, reportOf(row));
}

function overviewOf({ rows, scheme, strays }: ClassResults, tally: Tally): ClassOverview {
  const facts = [
    plural(rows.length, "submission"),
    plural(scheme.steps.length, "step"),
    plural(round(scheme.steps.reduce((sum, step) => sum + step.points, 0)), "point"),
    scheme.strict ? "stretch checks count" : "required checks",
    ...(scheme.isolated ? ["each step marked in isolation"] : []),
    scheme.seed === undefined ? "default seed" : "a seed of your own",
  ];
  return {
    title: scheme.title ?? "Class report",
    facts,
    steps: scheme.steps.map(({ step, points }) => {
      const tallies = tally.ofStep(step.id);
      const checks = tallies.map(({ check, passed }) => ({ ...check, passed }));
      const label = labelOf(step).replace(/^Lab /, "");
      return { label, name: nameOf(step), points, started: tallies[0]?.tried ?? 0, checks };
    }),
    rows: rows.map((row) => ({ ...row, percent: row.mark && percentOf(row.mark) })),
    strays,
    failures: tally.commonestFailures(FAILURES_SHOWN).map(commonFailureOf),
  };
}

function commonFailureOf({ step, check, tripped, examples, wordings }: CheckTally): CommonFailure {
  const [[wording, times] = ["", 0]] = [...wordings].sort((a, b) => b[1] - a[1]);
  return { step: labelOf(stepById(step.id)), check, tripped, examples, wording, times };
}

function messagesOf(row: Row, report: MarkedReport | undefined): SubmissionMessages {
  const isGraded = row.status === "graded";
  return {
    mark: row.mark && formatMark(row.mark),
    feedbackPath: reportPath(row, "txt"),
    jsonPath: reportPath(row, "json"),
    steps: isGraded && report ? report.steps.map((step) => stepMessages(step, report)) : [],
  };
}

function stepMessages(
  step: StepReport,
  { strict, marks }: MarkedReport,
): SubmissionMessages["steps"][number] {
  const mark = marks.steps[step.id];
  return {
    name: nameOf(step),
    verdict: [verdictOf(step, strict), mark && formatMark(mark)].filter(Boolean).join(" · "),
    failures: (step.status === "not-started" ? [] : byCause(step.checks)).map((checks) => ({
      titles: checks.map(titleOf),
      message: checks[0].message,
    })),
  };
}
