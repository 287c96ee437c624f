import { onTestFinished } from "vitest";
import { stepById } from "../../grader/course/course.ts";
import type { CheckReport, Report, StepReport } from "../../grader/protocol/report.ts";
import { defaultSteps, type Scheme } from "../../grader/teach/marks/scheme.ts";
import { makeTempDir, removeDir } from "../support/submission.ts";

/** Tries to end an attribute, an element, a CDATA section, a comment and a code fence. */
export const HOSTILE = `"'></pre></failure>]]>--><script>window.ran=1</script><img src=x> &amp;\n\`\`\`\n# heading`;

export function scratch(): string {
  const dir = makeTempDir();
  onTestFinished(() => removeDir(dir));
  return dir;
}

export function schemeOf(ids: string[], more: Partial<Scheme> = {}): Scheme {
  return { steps: defaultSteps(ids.map(stepById)), strict: false, isolated: false, ...more };
}

export function checkReport(id: string, more: Partial<CheckReport> = {}): CheckReport {
  const status = more.message ? "failed" : "passed";
  return {
    id,
    title: `title of ${id}`,
    required: true,
    status,
    output: "",
    durationMs: 1500,
    ...more,
  };
}

export function reportOf(steps: Record<string, CheckReport[]>, more: Partial<Report> = {}): Report {
  const reports = Object.entries(steps).map(([id, checks]): StepReport => {
    const passed = checks.every(({ required, status }) => !required || status === "passed");
    const status = passed ? "passed" : "failed";
    return { id, title: stepById(id).title, standIns: [], status, checks };
  });
  return {
    version: 1,
    workbook: "1.0.0",
    module: "steps",
    seed: 1,
    strict: false,
    isolated: false,
    passed: reports.every(({ status }) => status === "passed"),
    steps: reports,
    ...more,
  };
}
