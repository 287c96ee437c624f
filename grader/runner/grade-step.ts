import { folderOf, type Step, shortName } from "../course/course.ts";
import { type StepState, stateOf } from "../course/step-state.ts";
import type { CheckInfo } from "../protocol/catalogue.ts";
import type { ModuleView } from "../protocol/module-view.ts";
import { type CheckReport, decides, type StepReport, stageOf } from "../protocol/report.ts";
import { findEarlierCause, type PassesWithout } from "./blame.ts";
import { checkReportOf, identityOf } from "./check-report.ts";
import { crossExamine } from "./cross-examine.ts";
import { watchFilesUsed } from "./files-used.ts";
import type { GradeRequest } from "./grader.ts";
import { compileAhead } from "./modules/fetch-module.ts";
import { viewOf } from "./stand-ins.ts";
import { type CheckOrder, type CheckRun, StepSession, type Supplies } from "./step-session.ts";

/** Only a step's first failures are run again to find their cause: the learner is waiting. */
const FAILURES_TRACED = 3;

type Request = GradeRequest & { seed: number };

export async function gradeStep(
  step: Step,
  checks: CheckInfo[],
  request: Request,
  supplies: Supplies,
): Promise<StepReport> {
  const { id, title } = step;
  const files = watchFilesUsed(step, request.module.root, request.onFile);
  const state = await stateOf(step, request.module.root);
  if (state !== "started") {
    const todo = checks.map((check) => notStarted(check, step, state, request));
    return { id, title, standIns: [], status: "not-started", checks: todo };
  }

  const view = await viewOf(step, request.module, request.isolated || request.standIns);
  if (step.usesPostgres && !request.check) void supplies.database.start();
  compileAhead(step, view);
  const session = new StepSession(supplies, files);
  const reports = await runChecks(step, checks, view, request, session).finally(() =>
    session.close(),
  );

  const isStrict = Boolean(request.strict || request.check);
  const deciding = reports.filter((check) => decides(check, isStrict));
  const passed = deciding.length > 0 && deciding.every(({ status }) => status === "passed");
  const status = passed ? "passed" : "failed";
  return { id, title, standIns: view.standIns, status, checks: reports };
}

async function runChecks(
  step: Step,
  checks: CheckInfo[],
  view: ModuleView,
  request: Request,
  session: StepSession,
): Promise<CheckReport[]> {
  const { seed, bail, onRecording, module } = request;
  const runs = new Map<CheckInfo, CheckRun>();
  const orderFor = ({ id, unmarked }: CheckInfo): CheckOrder => ({
    checkId: id,
    unmarked,
    view,
    seed,
    wantsRecording: false,
  });
  const queue = inRunOrder(checks, request.firstStage);
  for (const [index, check] of queue.entries()) {
    const run = await session.run({ ...orderFor(check), wantsRecording: Boolean(onRecording) });
    runs.set(check, run);
    if (run.recording) onRecording?.(step, check.id, run.recording);
    request.onCheck?.(step, check);
    if (bail && run.failure) break;
    const stage = stageOf(check);
    if (stage && !queue.slice(index + 1).some((later) => stageOf(later) === stage)) {
      const ofStage = [...runs].filter(([one]) => stageOf(one) === stage);
      request.onStage?.(
        stage,
        ofStage.map((entry) => checkReportOf(...entry, { step, label: module.label })),
      );
    }
  }

  // Only now is any check run again, so that no rerun can sway a verdict.
  if (request.confined) {
    const trials = [...runs].map(([check, run]) => ({ order: orderFor(check), run }));
    const proof = await crossExamine(trials, session);
    if (proof) session.hold(step.id, proof);
  }
  const traced = bail ? [] : firstFailures(runs);
  const reports: CheckReport[] = [];
  for (const [check, run] of runs) {
    const passesWithout: PassesWithout = async (steps) => {
      const standIns = [...view.standIns, ...steps.map(({ id }) => id)];
      const order = { ...orderFor(check), view: { ...view, standIns } };
      return (await session.run(order)).status === "passed";
    };
    const rerun = traced.includes(check) ? passesWithout : undefined;
    const earlier = await findEarlierCause(step, view.standIns, run, rerun);
    reports.push(checkReportOf(check, run, { step, label: module.label, earlier }));
  }
  return checks.flatMap((check) => reports.filter(({ id }) => id === check.id));
}

/** A cause in an earlier step can bear on a mark, so an unmarked check takes no other's place. */
function firstFailures(runs: Map<CheckInfo, CheckRun>): CheckInfo[] {
  const failing = [...runs.keys()].filter((check) => runs.get(check)?.failure);
  const last = failing.filter(({ unmarked }) => !unmarked)[FAILURES_TRACED - 1];
  return last ? failing.slice(0, failing.indexOf(last) + 1) : failing;
}

function inRunOrder(checks: CheckInfo[], firstStage: number | undefined): CheckInfo[] {
  const isFirst = (check: CheckInfo): number => Number(stageOf(check) === (firstStage ?? 0));
  return checks.toSorted((one, other) => isFirst(other) - isFirst(one));
}

function notStarted(
  check: CheckInfo,
  step: Step,
  state: StepState,
  { module }: Request,
): CheckReport {
  const folder = `${module.label}/${folderOf(step)}`;
  const message =
    state === "missing"
      ? `Not started: ${folder} is missing or holds no code. It needs ${Object.keys(step.files).join(" and ")}.`
      : `Not started. Read ${folder}/README.md and fill in the TODOs.\nThen run: pnpm grade ${shortName(step)}`;
  return { ...identityOf(check), status: "todo", message, output: "", durationMs: 0 };
}
