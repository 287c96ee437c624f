import { folderOf, type Step, shortName, stepOfPath, stepsBefore } from "../course/course.ts";
import { type StepState, stateOf } from "../course/step-state.ts";
import type { CheckInfo } from "../protocol/catalogue.ts";
import type { Failure } from "../protocol/checks.ts";
import type { ModuleView } from "../protocol/module-view.ts";
import { type CheckReport, decides, type StepReport } from "../protocol/report.ts";
import { CheckQueue } from "./check-queue.ts";
import { checkReportOf } from "./check-report.ts";
import type { CheckOrder, CheckRun, Supplies } from "./check-session.ts";
import { compileAhead } from "./compile-source.ts";
import type { GradeRequest } from "./grader.ts";
import { viewOf } from "./stand-ins.ts";

/** Only a step's first failures are run again to find their cause: the learner is waiting. */
const FAILURES_TRACED = 3;

type Request = GradeRequest & { seed: number };
type Rerun = (standIns: string[]) => Promise<CheckRun>;

export async function gradeStep(
  step: Step,
  checks: CheckInfo[],
  request: Request,
  supplies: Supplies,
): Promise<StepReport> {
  const { id, title } = step;
  const state = await stateOf(step, request.module.root);
  if (state !== "started") {
    const todo = checks.map((check) => notStarted(check, step, state, request));
    return { id, title, standIns: [], status: "not-started", checks: todo };
  }

  const view = await viewOf(step, request.module, request.isolated);
  if (step.usesPostgres && !request.check) void supplies.database.start();
  const { seed, onRecording } = request;
  const orders = checks.map(({ id }) => ({
    checkId: id,
    view,
    seed,
    wantsRecording: Boolean(onRecording),
  }));
  compileAhead(view);
  const queue = new CheckQueue(step, supplies, orders);
  const reports = await runChecks(step, checks, orders, request, queue).finally(() =>
    queue.close(),
  );

  const deciding = reports.filter((check) =>
    decides(check, Boolean(request.strict || request.check)),
  );
  const passed = deciding.length > 0 && deciding.every(({ status }) => status === "passed");
  return {
    id,
    title,
    standIns: view.standIns,
    status: passed ? "passed" : "failed",
    checks: reports,
  };
}

async function runChecks(
  step: Step,
  checks: CheckInfo[],
  orders: CheckOrder[],
  request: Request,
  queue: CheckQueue,
): Promise<CheckReport[]> {
  const reports: CheckReport[] = [];
  for (const [index, check] of checks.entries()) {
    const order = orders[index] as CheckOrder;
    const { view } = order;
    const run = await queue.run(order);
    if (run.recording) request.onRecording?.(step, check.id, run.recording);

    const rerun: Rerun = (standIns) =>
      queue.run({ ...order, view: { ...view, standIns }, wantsRecording: false });
    const mayRerun =
      !request.bail && reports.filter(({ message }) => message).length < FAILURES_TRACED;
    const earlier =
      run.failure && (await findEarlierCause(step, run, view, mayRerun ? rerun : undefined));
    const report = checkReportOf(check, run, { step, label: request.module.label, earlier });
    reports.push(report);
    request.onCheck?.(step, report);
    if (request.bail && run.failure) break;
  }
  return reports;
}

/** The earlier step of the learner's in which a failure lies: with the reference's, the check passes. */
async function findEarlierCause(
  step: Step,
  run: CheckRun,
  view: ModuleView,
  rerun: Rerun | undefined,
): Promise<Step | undefined> {
  const own = stepsBefore(step).filter(({ id }) => !view.standIns.includes(id));
  const { at, didNotLoad, liesInThisStep } = run.failure as Failure;
  const named = own.find((earlier) => at && earlier === stepOfPath(at.file));
  if (run.status !== "failed" || didNotLoad || liesInThisStep) return named;
  if (!rerun) return undefined;

  // Replaces the learner's steps from the first on, and stops at the one that makes the difference.
  const passesWithout = async (count: number): Promise<boolean> => {
    const replaced = own.slice(0, count).map(({ id }) => id);
    return (await rerun([...view.standIns, ...replaced])).status === "passed";
  };
  if (own.length === 0 || !(await passesWithout(own.length))) return undefined;
  if (named) return named;
  for (let count = 1; count < own.length; count++) {
    if (await passesWithout(count)) return own[count - 1];
  }
  return own.at(-1);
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
  const { id, title, required } = check;
  return { id, title, required, status: "todo", message, output: "", durationMs: 0 };
}
