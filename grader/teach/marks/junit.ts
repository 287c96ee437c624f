import xmlbuilder, { type XMLElement } from "xmlbuilder";
import { type CheckReport, decides, type Report } from "../../protocol/report.ts";
import { explanationOf, nameOf } from "../../report/explanation.ts";
import type { Mark, MarkedReport } from "./marks.ts";

/** A suite for each step and a case for each check. Marks are the properties `score` and `outOf`. */
export function renderJunit(report: MarkedReport): string {
  const timestamp = new Date().toISOString().slice(0, 19);
  const all = report.steps.flatMap(({ checks }) => checks);
  const root = xmlbuilder
    .create("testsuites", { encoding: "UTF-8", invalidCharReplacement: "\uFFFD" })
    .attribute({ name: "Agents Workbook", ...totals(all, report), timestamp });

  for (const step of report.steps) {
    const marks = report.marks.steps[step.id];
    const attributes = { name: nameOf(step), ...totals(step.checks, report), timestamp };
    const suite = root.element("testsuite", attributes);
    addProperties(suite, step.id, marks);
    for (const check of step.checks) {
      const { title: name, at } = check;
      const testcase = suite.element("testcase", {
        name,
        classname: step.id,
        time: seconds([check]),
        ...at,
      });
      addProperties(testcase, check.id, marks?.checks[check.id]);
      addOutcome(testcase, check, report);
    }
  }
  return `${root.end({ pretty: true })}\n`;
}

/** A check that does not decide its step must not turn a build red. */
function outcomeOf(check: CheckReport, report: Report): "failure" | "skipped" | undefined {
  if (check.status === "passed") return undefined;
  const isAlone = report.steps.every(({ checks }) => checks.every(({ id }) => id === check.id));
  return decides(check, report.strict || isAlone) ? "failure" : "skipped";
}

function addOutcome(testcase: XMLElement, check: CheckReport, report: Report): void {
  const outcome = outcomeOf(check, report);
  const message = check.detail?.happened ?? check.message;
  if (outcome === "failure") {
    testcase.element(outcome, { message, type: check.status }, explanationOf(check));
  } else if (outcome) {
    testcase.element(outcome, { message: `Stretch check, not passed: ${message}` });
  }
  if (check.output) testcase.element("system-out", check.output);
}

function addProperties(parent: XMLElement, id: string, mark: Mark | undefined): void {
  const properties = parent.element("properties");
  for (const [name, value] of Object.entries({ id, score: mark?.score, outOf: mark?.outOf })) {
    properties.element("property", { name, value });
  }
}

function totals(checks: CheckReport[], report: Report): Record<string, number | string> {
  const outcomes = checks.map((check) => outcomeOf(check, report));
  return {
    tests: checks.length,
    failures: outcomes.filter((outcome) => outcome === "failure").length,
    errors: 0,
    skipped: outcomes.filter((outcome) => outcome === "skipped").length,
    time: seconds(checks),
  };
}

function seconds(checks: CheckReport[]): string {
  return (checks.reduce((sum, { durationMs }) => sum + durationMs, 0) / 1000).toFixed(3);
}
