// What report.html shows, as plain data. The components in web/ui/class draw it.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { plural, shorten } from "../../../fixtures/text.ts";
import { labelOf, stepById, stepOfPath } from "../../course/course.ts";
import type { Files } from "../../files.ts";
import type { CheckReport, StepReport } from "../../protocol/report.ts";
import { byCause, nameOf, titleOf, verdictOf } from "../../report/explanation.ts";
import { type Question, questionsFor } from "../exam/questions.ts";
import { basisOf, lossOf } from "../marks/mark-text.ts";
import { formatMark, type MarkedReport, markedRuns, percentOf, round } from "../marks/marks.ts";
import type { Scheme } from "../marks/scheme.ts";
import type { Match } from "./matches/matches.ts";
import { groupBy } from "./names/names.ts";
import type { ClassPlan } from "./plan.ts";
import { type Row, reportPath } from "./row.ts";
import { type CheckTally, type FailureTally, Tally } from "./tally.ts";

const FAILURES_SHOWN = 10;
const MAX_FILE_CHARS = 50_000;

/** Texts by path within steps/. */
export type Code = Record<string, string>;

export interface ClassOverview {
  title: string;
  facts: string[];
  isExam: boolean;
  steps: ClassStep[];
  rows: ClassRow[];
  strays: string[];
  failures: CommonFailure[];
  matches: PageMatch[];
  /** The reference's files that somebody matches. */
  reference: Code;
}

export interface PageMatch extends Match {
  label: string;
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

export interface CommonFailure extends Omit<FailureTally, "wordings"> {
  /** What they were told most often, and how many of them were. */
  wording: string;
  times: number;
}

/** Timelines are left to a submission's feedback, to keep the page small. */
export interface SubmissionMessages {
  mark?: string;
  feedbackPath: string;
  jsonPath: string;
  remarks: string[];
  steps: { name: string; verdict: string; basis: string[]; failures: PageFailure[] }[];
  /** The files that a failure or a match lies in. */
  code: Code;
  /** In an exam. */
  questions?: Question[];
}

export interface PageFailure {
  titles: string[];
  message?: string;
  at?: { path: string; line?: number };
}

/** Is given the overview, and then the messages of each row. */
export type ClassPageRenderer = (
  parts: Iterable<ClassOverview | SubmissionMessages>,
) => Iterable<string>;

interface ClassResults extends Pick<ClassPlan, "exam" | "candidateOf"> {
  rows: Row[];
  scheme: Scheme;
  strays: string[];
  matches: Match[];
  reference: Files;
  workOf(row: Row): Files | undefined;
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
    if (report && row.status === "graded") tally.add(report, rowNumber);
  }
  yield overviewOf(results, tally);
  const byRow = groupBy(results.matches, ({ rowNumber }) => rowNumber);
  const byOtherRow = groupBy(results.matches, ({ otherRow }) => otherRow);
  for (const [rowNumber, row] of results.rows.entries()) {
    const report = reportOf(row);
    const messages = { ...messagesOf(row, report), questions: questionsOf(row, report, results) };
    const failing = messages.steps.flatMap(({ failures }) =>
      failures.flatMap(({ at }) => at?.path ?? []),
    );
    const own = [byRow, byOtherRow].flatMap((matches) => matches.get(rowNumber) ?? []);
    const paths = [...failing, ...matchedPaths(own, rowNumber)];
    yield { ...messages, code: codeAt(paths, paths.length > 0 ? results.workOf(row) : undefined) };
  }
}

function questionsOf(
  row: Row,
  report: MarkedReport | undefined,
  results: ClassResults,
): Question[] | undefined {
  const { exam, candidateOf, workOf } = results;
  const candidate = candidateOf(row.id);
  if (!exam || !candidate || !report || row.status !== "graded") return undefined;
  return questionsFor(exam, candidate, workOf(row) ?? new Map(), report);
}

/** Without a row's number, the reference's. */
function matchedPaths(matches: Match[], row?: number): string[] {
  return matches.flatMap(({ rowNumber, otherRow, passages: [own, theirs] }) => [
    ...(rowNumber === row ? Object.keys(own) : []),
    ...(otherRow === row ? Object.keys(theirs) : []),
  ]);
}

function codeAt(paths: string[], files: Files | undefined): Code {
  const entries = [...new Set(paths)].flatMap((path) => {
    const bytes = files?.get(path) ?? files?.get(path.replace(/\.ts$/, ".js"));
    return bytes ? [[path, shorten(new TextDecoder().decode(bytes), MAX_FILE_CHARS)]] : [];
  });
  return Object.fromEntries(entries);
}

function overviewOf(results: ClassResults, tally: Tally): ClassOverview {
  const { rows, scheme, strays, matches, reference } = results;
  const facts = [
    plural(rows.length, "learner"),
    plural(scheme.steps.length, "step"),
    plural(round(scheme.steps.reduce((sum, step) => sum + step.points, 0)), "point"),
    scheme.strict ? "stretch checks count" : "required checks",
    ...(scheme.isolated ? ["each step marked in isolation"] : []),
    scheme.seed === undefined ? "default seed" : "a seed of your own",
  ];
  return {
    title: scheme.title ?? "Class report",
    facts,
    isExam: Boolean(results.exam),
    steps: scheme.steps.map(({ step, points }) => {
      const tallies = tally.ofStep(step.id);
      const checks = tallies.map(({ check, passed }) => ({ ...check, passed }));
      const label = labelOf(step).replace(/^Lab /, "");
      return { label, name: nameOf(step), points, started: tallies[0]?.tried ?? 0, checks };
    }),
    rows: rows.map((row) => ({ ...row, percent: row.mark && percentOf(row.mark) })),
    strays,
    failures: tally.commonestFailures(FAILURES_SHOWN).map(commonFailureOf),
    matches: matches.map((match) => ({ ...match, label: labelOf(stepById(match.step)) })),
    reference: codeAt(matchedPaths(matches), reference),
  };
}

function commonFailureOf({ step, wordings, ...rest }: FailureTally): CommonFailure {
  const [[wording, times] = ["", 0]] = [...wordings].sort((a, b) => b[1] - a[1]);
  return { ...rest, step: labelOf(stepById(step)), wording, times };
}

function messagesOf(row: Row, report: MarkedReport | undefined): Omit<SubmissionMessages, "code"> {
  const isGraded = row.status === "graded";
  return {
    mark: row.mark && formatMark(row.mark),
    feedbackPath: reportPath(row, "txt"),
    jsonPath: reportPath(row, "json"),
    remarks: report?.marks.remarks.filter((remark) => !row.reason.includes(remark)) ?? [],
    steps: isGraded && report ? markedRuns(report).map((step) => stepMessages(step, report)) : [],
  };
}

function stepMessages(run: StepReport, report: MarkedReport): SubmissionMessages["steps"][number] {
  const mark = report.marks.steps[run.id];
  const costOf = ({ id }: CheckReport): string => {
    const loss = lossOf(mark?.checks[id]);
    return loss ? ` [${loss}]` : "";
  };
  return {
    name: nameOf(run),
    verdict: [verdictOf(run, report.strict), mark && formatMark(mark)].filter(Boolean).join(" · "),
    basis: mark?.exam?.basis ?? (mark?.onReference ? basisOf(report, run.id).slice(0, 1) : []),
    failures: (run.status === "not-started" ? [] : byCause(run.checks)).map((checks) => ({
      titles: checks.map((check) => titleOf(check) + costOf(check)),
      message: checks[0].message,
      at: placeOf(checks[0], run),
    })),
  };
}

/** A line of a stand-in is no line of the learner's file. */
function placeOf({ at }: CheckReport, { standIns }: StepReport): PageFailure["at"] {
  const path = at?.file.replace(/^steps\//, "");
  if (path === undefined || standIns.includes(stepOfPath(path)?.id ?? "")) return undefined;
  return { path, line: at?.line };
}
