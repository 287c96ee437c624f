import { plural } from "../../fixtures/text.ts";
import {
  currentCourse,
  folderOf,
  labelOf,
  type Step,
  shortName,
  stepById,
} from "../course/course.ts";
import { hasStages, stageHeading, stageName, stagesOf } from "../course/stages.ts";
import { standInsText } from "../course/stand-ins-text.ts";
import {
  type CheckReport,
  decides,
  firstFailing,
  type Report,
  type StepReport,
  stageOf,
} from "../protocol/report.ts";
import { tallyOf } from "./check-lines.ts";
import { renderCheckList } from "./check-list.ts";
import { indent, paint, spread } from "./text.ts";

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

  const explained = checksToExplain(report);
  const lines = [heading, ""];
  if (report.standIns.length > 0) lines.push(renderStandIns(report), "");
  lines.push(...renderCheckList(report, explained, strict));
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

/** What to do after a run in which only these stages were graded. */
export function renderAfterStages({ passed }: Report, stages: Map<Step, number[]>): string {
  const [step, numbers] = [...stages].at(-1) ?? [];
  if (!passed || !step || !numbers) return "";
  const next = Math.max(...numbers) + 1;
  if (next > stagesOf(step).length) return `To check every stage: pnpm grade ${shortName(step)}`;
  return indent(0, `Next: ${stageHeading(step, next)}, in steps/${folderOf(step)}/README.md`);
}

function nextAction(steps: StepReport[]): string | undefined {
  const open = steps.find(({ status }) => status !== "passed");
  if (open?.status === "not-started") {
    return indent(0, (open.checks[0]?.message ?? "").replace(/^Not started\. Read/, "Next: read"));
  }
  if (open)
    return steps.length > 1 ? `Next: pnpm grade ${shortName(stepById(open.id))}` : undefined;
  const { main } = currentCourse();
  const last = main.findIndex(({ id }) => id === steps.at(-1)?.id);
  const next = last < 0 ? undefined : main[last + 1];
  return next && `Next: ${labelOf(next).toLowerCase()}, in steps/${folderOf(next)}/README.md`;
}

export function renderHeading(report: StepReport, strict: boolean): string {
  const name = `${labelOf(stepById(report.id))} · ${report.title}`;
  const deciding = report.checks.filter((check) => decides(check, strict));
  const stretch = report.checks.filter((check) => !deciding.includes(check));
  const tallies = [
    deciding.length > 0 && `${tallyOf(deciding)} passed`,
    stretch.length > 0 && `${tallyOf(stretch)} stretch`,
  ];
  const verdict =
    report.status === "not-started" ? "not started" : tallies.filter(Boolean).join(", ");
  const colour = { passed: paint.green, failed: paint.red, "not-started": paint.dim }[
    report.status
  ];
  return spread(paint.bold(name), colour(verdict));
}

export function renderStandIns({ standIns }: StepReport): string {
  return standIns.length > 0 ? paint.dim(indent(2, standInsText(standIns))) : "";
}

/** The first few different failures of the earliest stage that fails. Stretch ones come last. */
function checksToExplain(report: StepReport): CheckReport[] {
  const first = firstFailing(report);
  const failing = report.checks.filter(({ status }) => status !== "passed");
  const alike = failing.filter((check) => first && stageOf(check) === stageOf(first));
  return distinct(alike).slice(0, FAILURES_EXPLAINED);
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
  const first = firstFailing(report);
  if (!first) return undefined;
  const step = stepById(report.id);
  const stage = hasStages(step) ? first.stage : undefined;
  const name = stage ? stageName(step, stage) : shortName(step);
  const failing = report.checks.filter(
    (check) => check.status !== "passed" && (!stage || check.stage === stage),
  );
  const unexplained = distinct(failing).find((check) => !explained.includes(check));
  const trace = explained.map(({ id }) => traces?.get(id)).find(Boolean);
  const lines = [
    `More help: pnpm lab hint ${name}`,
    trace && `To see the whole run: pnpm lab trace ${trace}`,
    unexplained && `To see another failure: pnpm grade ${name} --check ${unexplained.id}`,
  ];
  return paint.dim(indent(2, lines.filter(Boolean).join("\n")));
}
