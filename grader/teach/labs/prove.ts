import { plural } from "../../../fixtures/text.ts";
import { pristineFiles } from "../../course/stubs.ts";
import type { Files } from "../../files.ts";
import type { StepReport } from "../../protocol/report.ts";
import { renderStep } from "../../report/terminal.ts";
import { hang, paint } from "../../report/text.ts";
import type { Grader } from "../../runner/grader.ts";
import { startingPoints } from "../marks/starting-points.ts";
import { withScratchModule } from "../submission/scratch-module.ts";
import type { OpenLab } from "./open-lab.ts";

/** A solution that fits the default data alone would fail a class's secret seed. */
const SEEDS = [1, 2, 3];

export interface Proof {
  holds: boolean;
  text: string;
}

/** Grades a lab's stub and its solution as `class` would: the one must fail, and the other pass. */
export async function proveLab(
  grader: Grader,
  { lab, solution }: OpenLab,
  signal: AbortSignal,
): Promise<Proof[]> {
  const { step } = lab;
  const grade = (files: Files, seed?: number): Promise<StepReport> =>
    withScratchModule(files, async (module) => {
      const request = { steps: [step], module, seed, strict: true, confined: true, signal };
      return (await grader.grade(request)).steps[0] as StepReport;
    });

  const [stub = new Map()] = startingPoints(step);
  const stubs = [...pristineFiles(step)].map(([path, text]) => [path, Buffer.from(text)] as const);
  const ofStub = judgeStub(await grade(stub));
  for (const seed of SEEDS) {
    const report = await grade(new Map([...stubs, ...solution]), seed);
    if (report.status === "not-started")
      return [ofStub, refuted("solution/ is missing, or is the stub.")];
    if (report.status === "failed")
      return [ofStub, refuted(`The solution fails, on seed ${seed}.`, report)];
  }
  const checks = plural(lab.checks.length, "check");
  return [ofStub, proved(`The solution passes ${checks}, on ${SEEDS.length} seeds.`)];
}

function judgeStub(report: StepReport): Proof {
  const required = report.checks.filter((check) => check.required);
  const passing = required.filter(({ status }) => status === "passed").map(({ id }) => id);
  if (report.checks.some(({ detail }) => detail?.didNotLoad)) {
    return refuted("The stub does not load, so a learner would start with an error.", report);
  }
  if (passing.length === required.length) return refuted("The stub passes every required check.");
  const given =
    passing.length > 0
      ? ` It passes ${passing.join(", ")}, which can cost marks and earn none.`
      : "";
  return proved(`The stub fails.${given}`);
}

function proved(text: string): Proof {
  return { holds: true, text: hang(`${paint.green("✓")} `, text, 2) };
}

function refuted(text: string, report?: StepReport): Proof {
  const why = report ? `\n\n${renderStep(report, { strict: true, brief: false })}` : "";
  return { holds: false, text: hang(`${paint.red("✗")} `, text, 2) + why };
}
