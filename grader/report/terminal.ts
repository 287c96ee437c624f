import { plural } from "../../fixtures/text.ts";
import { currentCourse, folderOf, labelOf, shortName, stepById } from "../course/course.ts";
import {
  type CheckReport,
  decides,
  firstFailing,
  type Report,
  type StepReport,
} from "../protocol/report.ts";
import { renderFailure } from "./failure.ts";
import { hang, indent, paint, WIDTH } from "./text.ts";

/** More explanations than this in one step are a wall of red. `--check` shows any other. */
const FAILURES_EXPLAINED = 2;

export interface StepStyle {
  strict: boolean;
  /** A passed step is one line. */
  brief?: boolean;
  /** The names of the saved traces, by check id. */
  traces?: Map<string, string>;
}

export function renderStep(report: StepReport, { strict, brief, traces }: StepStyle): string {
  const heading = renderHeading(report, strict);
  if (report.status === "not-started" || (brief && report.status === "passed")) return heading;

  const explained = checksToExplain(report, strict);
  const lines = [heading, ""];
  if (report.standIns.length > 0) lines.push(renderStandIns(report), "");
  for (const check of report.checks) {
    lines.push(
      renderTitle(check, strict),
      ...(check.notes ?? []).map((note) => paint.dim(indent(6, note))),
    );
    if (explained.includes(check)) lines.push("", renderFailure(check), "");
  }
  const more = renderMoreHelp(report, explained, traces);
  return `${[...lines, ...(more ? ["", more] : [])]
    .join("\n")
    .replace(/\n{3,}/g, "\n\n")
    .trimEnd()}\n`;
}

/** The closing lines: the count, and what to do next. */
export function renderSummary({ steps, passed }: Report): string {
  const count = (status: StepReport["status"]): number =>
    steps.filter((step) => step.status === status).length;
  const parts = [
    `${count("passed")} of ${plural(steps.length, "step")} passed`,
    count("failed") > 0 && `${count("failed")} failed`,
    count("not-started") > 0 && `${count("not-started")} not started`,
  ];
  const tally = `${parts.filter(Boolean).join(", ")}.`;
  const lines = steps.length > 1 ? [passed ? paint.green(tally) : tally] : [];
  return [...lines, nextAction(steps)].filter(Boolean).join("\n");
}

function nextAction(steps: StepReport[]): string | undefined {
  const open = steps.find(({ status }) => status !== "passed");
  if (open?.status === "not-started") {
    return indent(0, (open.checks[0]?.message ?? "").replace(/^Not started\. Read/, "Next: read"));
  }
  if (open)
    return steps.length > 1 ? `Next: pnpm grade ${shortName(stepById(open.id))}` : undefined;
  const last = currentCourse().offered.find(({ id }) => id === steps.at(-1)?.id);
  const next =
    last && currentCourse().main.includes(last)
      ? currentCourse().main[currentCourse().main.indexOf(last) + 1]
      : undefined;
  return next && `Next: ${labelOf(next).toLowerCase()}, in steps/${folderOf(next)}/README.md`;
}

export function renderHeading(report: StepReport, strict: boolean): string {
  const name = `${labelOf(stepById(report.id))} · ${report.title}`;
  const passedOf = (checks: CheckReport[]): string =>
    `${checks.filter(({ status }) => status === "passed").length} of ${checks.length}`;
  const deciding = report.checks.filter((check) => decides(check, strict));
  const stretch = report.checks.filter((check) => !deciding.includes(check));
  const tallies = [
    deciding.length > 0 && `${passedOf(deciding)} passed`,
    stretch.length > 0 && `${passedOf(stretch)} stretch`,
  ];
  const verdict =
    report.status === "not-started" ? "not started" : tallies.filter(Boolean).join(", ");
  const colour = { passed: paint.green, failed: paint.red, "not-started": paint.dim }[
    report.status
  ];
  return (
    paint.bold(name) +
    " ".repeat(Math.max(1, WIDTH - name.length - verdict.length)) +
    colour(verdict)
  );
}

export function renderStandIns({ standIns }: StepReport): string {
  if (standIns.length === 0) return "";
  const names = standIns.map((id) => shortName(stepById(id))).join(", ");
  const steps = standIns.length > 1 ? "steps" : "step";
  return paint.dim(indent(2, `The reference stands in for ${steps} ${names}.`));
}

export function renderTitle(check: CheckReport, strict: boolean): string {
  const failed = decides(check, strict) ? paint.red("✗") : paint.yellow("○");
  const signs = {
    passed: paint.green("✓"),
    failed,
    timeout: failed,
    todo: paint.yellow("○"),
    skipped: paint.dim("–"),
  };
  const tags = [
    !check.required && "stretch",
    !["passed", "failed"].includes(check.status) && check.status,
  ];
  const suffix = tags.some(Boolean) ? paint.dim(` (${tags.filter(Boolean).join(", ")})`) : "";
  return hang(`  ${signs[check.status]} `, check.title + suffix, 4);
}

/** The first few different failures. Stretch ones wait until the step has passed. */
function checksToExplain({ checks }: StepReport, strict: boolean): CheckReport[] {
  const failing = checks.filter(({ status }) => status !== "passed");
  const deciding = failing.filter((check) => decides(check, strict));
  return distinct(deciding.length > 0 ? deciding : failing).slice(0, FAILURES_EXPLAINED);
}

function distinct(checks: CheckReport[]): CheckReport[] {
  return checks.filter(
    (check, index) => checks.findIndex((other) => isSameNews(check, other)) === index,
  );
}

function isSameNews({ detail: a }: CheckReport, { detail: b }: CheckReport): boolean {
  if ((a?.causes[0] ?? a?.happened) === (b?.causes[0] ?? b?.happened)) return true;
  return a?.expected !== undefined && a.expected === b?.expected && a.look === b.look;
}

function renderMoreHelp(
  report: StepReport,
  explained: CheckReport[],
  traces: StepStyle["traces"],
): string | undefined {
  if (!firstFailing(report)) return undefined;
  const name = shortName(stepById(report.id));
  const unexplained = distinct(report.checks.filter(({ status }) => status !== "passed")).find(
    (check) => !explained.includes(check),
  );
  const trace = explained.map(({ id }) => traces?.get(id)).find(Boolean);
  const lines = [
    `More help: pnpm lab hint ${name}`,
    trace && `To see the whole run: pnpm lab trace ${trace}`,
    unexplained && `To see another failure: pnpm grade ${name} --check ${unexplained.id}`,
  ];
  return paint.dim(indent(2, lines.filter(Boolean).join("\n")));
}
