import type { Evidence, StepReport } from "../../protocol/report.ts";
import { explanationOf, nameOf, titleOf, verdictOf } from "../../report/explanation.ts";
import { basisOf } from "./mark-text.ts";
import { formatMark, type MarkedReport, markedRuns } from "./marks.ts";
import type { Scheme, Visibility } from "./scheme.ts";

const HELD: Record<Exclude<Visibility, "visible">, string> = {
  after_due_date: "after the due date",
  after_published: "once your instructor publishes them",
};

// The default would render a learner's text as HTML.
const AS_TEXT = { output_format: "text", test_output_format: "text", test_name_format: "text" };

/** Gradescope's results.json. Learners read it, so it never names the seed. */
export function renderGradescope(report: MarkedReport, scheme: Scheme): string {
  const { problem, tampering } = report;
  const unmarked = problem && (tampering ? held(problem, tampering) : ungraded(problem));
  const results = unmarked || graded(report, scheme.visibility);
  return `${JSON.stringify({ ...results, ...AS_TEXT }, null, 2)}\n`;
}

/** Gradescope has no blank. This is never held back, so that the learner can hand in again. */
function ungraded(problem: string): object {
  const output = `Nothing could be graded, so this is no mark for your code. ${problem}`;
  return { score: 0, output, visibility: "visible", extra_data: { graded: false }, tests: [] };
}

/** Only instructors see the evidence: a learner who could read it could try again until there is none. */
function held(problem: string, tampering: Evidence): object {
  const output =
    "This is no mark for your code. It changed or stalled the grader, so your instructor will look at it and decide.";
  const evidence = { name: "Held for you to decide", status: "failed", output: problem };
  return {
    score: 0,
    output,
    visibility: "visible",
    extra_data: { graded: false, tampering },
    tests: [{ ...evidence, visibility: "hidden" }],
  };
}

function graded(report: MarkedReport, visibility: Visibility = "visible"): object {
  const { score, remarks } = report.marks;
  const runs = markedRuns(report);
  const summary = [...remarks, ...runs.flatMap((run) => summaryOf(run, report))].join("\n");
  const tests = runs.flatMap((run, index) => testsOf(run, index + 1, report));
  if (visibility === "visible") {
    const figures = report.steps.flatMap(({ checks }) =>
      checks.flatMap((check) => check.figures ?? []),
    );
    const leaderboard = figures.length > 0 ? figures : undefined;
    return { score, output: summary, visibility, tests, leaderboard };
  }

  // Only tests can be held back, so the summary becomes one, and there is no leaderboard.
  const started = runs.filter(({ status }) => status !== "not-started").map(nameOf);
  const receipt = [
    `Your marks and messages will be shown ${HELD[visibility]}.`,
    ...remarks,
    `Work was found in: ${started.join(", ") || "no step"}.`,
  ];
  const summaryTest = { name: "Summary", number: "0", status: "passed", output: summary };
  return { score, output: receipt.join("\n"), visibility, tests: [summaryTest, ...tests] };
}

function summaryOf(run: StepReport, report: MarkedReport): string[] {
  const mark = report.marks.steps[run.id];
  const points = mark ? `, ${formatMark(mark)} points` : "";
  const basis = basisOf(report, run.id).map((line) => `  ${line}`);
  return [`${nameOf(run)}: ${verdictOf(run, report.strict)}${points}`, ...basis];
}

function testsOf(run: StepReport, number: number, { marks }: MarkedReport): object[] {
  return run.checks.map((check, index) => {
    const mark = marks.steps[run.id]?.checks[check.id];
    return {
      name: `${nameOf(run)}: ${titleOf(check)}`,
      number: `${number}.${index + 1}`,
      status: check.status === "passed" ? "passed" : "failed",
      score: mark?.score,
      max_score: mark?.outOf,
      output: explanationOf(check),
      tags: [run.id, check.id],
    };
  });
}
