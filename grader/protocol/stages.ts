// A step's report, read stage by stage.
import { type CheckReport, firstFailing, type StepReport, stageOf } from "./report.ts";

type Checked = Pick<StepReport, "checks">;

/** How a stage looks from the one that the learner is at. One that is `ahead` has not failed yet. */
export type StageState = "passed" | "failed" | "open" | "ahead";

export function checksOfStage({ checks }: Checked, stage: number): CheckReport[] {
  return checks.filter((check) => stageOf(check) === stage);
}

export function stagePasses(report: Checked, stage: number): boolean {
  const checks = checksOfStage(report, stage);
  return checks.length > 0 && checks.every(({ status }) => status === "passed");
}

/** Of the stages before the learner's, only the first that fails is `failed`: it is the one to fix. */
export function stageStateOf(report: Checked, stage: number, current: number): StageState {
  if (stagePasses(report, stage)) return "passed";
  if (stage > current) return "ahead";
  const first = firstFailing(report);
  return stage < current && first?.stage === stage && first.status !== "todo" ? "failed" : "open";
}

/** The first check of an earlier stage that fails, unless this stage's failure says the same. */
export function failureBefore(report: StepReport, stage: number): CheckReport | undefined {
  const first = firstFailing(report);
  if (!first?.stage || first.stage >= stage) return undefined;
  return checksOfStage(report, stage).some(({ message }) => message === first.message)
    ? undefined
    : first;
}

/** The checks that the page of a stage shows. The page after the last stage has the stretch checks. */
export function checksShownAt(report: Checked, stage: number, stageCount: number): CheckReport[] {
  if (stageCount === 1) return report.checks;
  if (stage <= stageCount) return checksOfStage(report, stage);
  return report.checks.filter(({ required }) => !required);
}

/** The last report with one stage's new results in it, while the rest of the step is still running. */
export function withStageChecks(
  { id, title }: Pick<StepReport, "id" | "title">,
  last: StepReport | undefined,
  fresh: CheckReport[],
  order: { id: string }[],
): StepReport {
  const before = last?.status === "not-started" ? undefined : last;
  const known = [...fresh, ...(before?.checks ?? [])];
  const stillPasses =
    before?.status === "passed" && fresh.every(({ status }) => status === "passed");
  return {
    id,
    title,
    standIns: before?.standIns ?? [],
    status: stillPasses ? "passed" : "failed",
    checks: order.flatMap((check) => known.find((one) => one.id === check.id) ?? []),
  };
}
