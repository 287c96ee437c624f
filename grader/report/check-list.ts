import { stepById } from "../course/course.ts";
import { hasStages, stageHeading, stagesOf } from "../course/stages.ts";
import { type CheckReport, firstFailing, type StepReport } from "../protocol/report.ts";
import { checksOfStage, stagePasses } from "../protocol/stages.ts";
import { type LineStyle, renderCheck, tallyOf } from "./check-lines.ts";
import { renderFailure } from "./failure.ts";
import { paint, spread } from "./text.ts";

const STAGE_MARGIN = 4;

/** A step's checks, by stage. Only the first stage that fails is listed in full. */
export function renderCheckList(
  report: StepReport,
  explained: CheckReport[],
  strict: boolean,
): string[] {
  const list = (checks: CheckReport[], style: LineStyle): string[] =>
    checks.flatMap((check) => [
      renderCheck(check, style),
      ...(explained.includes(check) ? ["", renderFailure(check), ""] : []),
    ]);
  const step = stepById(report.id);
  if (!hasStages(step)) return list(report.checks, { strict });

  const style = { strict, margin: STAGE_MARGIN };
  const failing = firstFailing(report)?.stage;
  const stages = stagesOf(step).flatMap((_, index) => {
    const stage = index + 1;
    const checks = checksOfStage(report, stage);
    const heading = `  ${stageHeading(step, stage)}`;
    const tally = `${tallyOf(checks)} passed`;
    if (checks.length === 0) return [];
    if (!failing) return [paint.bold(heading), ...list(checks, style), ""];
    if (stage === failing) {
      return ["", spread(paint.bold(heading), paint.red(tally)), ...list(checks, style), ""];
    }
    if (!stagePasses(report, stage)) return [paint.dim(spread(heading, "ahead"))];
    const noted = checks.filter(({ notes }) => notes);
    return [spread(heading, paint.green("passed")), ...list(noted, style)];
  });
  const stretch = report.checks.filter(({ required }) => !required);
  if (stretch.length === 0 || failing) return stages;
  return [
    ...stages,
    paint.bold(`  Stretch${strict ? "" : " (optional)"}`),
    ...list(stretch, style),
  ];
}
