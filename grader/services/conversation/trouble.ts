import { ALL_FAULTS, type Fault } from "../../../fixtures/acme/faults.ts";
import { stepById } from "../../course/course.ts";
import { failureDrillsStep } from "../../course/steps/index.ts";
import { NO_ERROR } from "../../protocol/checks.ts";
import type { ModuleView } from "../../protocol/module-view.ts";
import type { CheckReport } from "../../protocol/report.ts";
import { checkReportOf } from "../../runner/check-report.ts";
import type { JobRun } from "../../runner/job-runner.ts";
import type { LearnerModule } from "../../runner/learner-module.ts";

const NO_CHECK = { id: "", title: "", required: true, hints: [] };
const PROGRAMMING_ERROR = /threw (Type|Reference|Range)Error/;

/** What went wrong in a run, in the form that a failed check has. The view shows the run itself. */
export function troubleOf(
  run: JobRun,
  view: ModuleView,
  { label }: LearnerModule,
): { failure?: CheckReport; warnings: string[]; output: string } {
  const setting = { step: stepById(view.stepId), label };
  const failure =
    run.failure &&
    checkReportOf(
      NO_CHECK,
      { ...run, failure: { ...run.failure, timeline: [] }, durationMs: 0 },
      setting,
    );
  const warnings = run.warnings.map(({ text, at }) =>
    at ? `${text} (${label}/${at.file}${at.line ? `:${at.line}` : ""})` : text,
  );
  return { failure, warnings: failure ? [] : warnings, output: run.output };
}

interface Provocation {
  stepId: string;
  faults: Fault[];
  /** A person gave at least one of the model's answers. */
  isPlayed: boolean;
}

/** A conversation expects nothing. A throw that a person has provoked may be what the code should do. */
export function inConversation(
  failure: CheckReport,
  { stepId, faults, isPlayed }: Provocation,
): CheckReport {
  const { detail, at, status } = failure;
  if (!detail || detail.didNotLoad || status === "todo") return failure;
  const provoked = [
    ...(isPlayed ? ["This followed an answer that you gave as the model."] : []),
    ...faults.map((fault) => `The fault ${fault} is on: ${ALL_FAULTS[fault]}.`),
  ];
  const isThrow = detail.expected === NO_ERROR;
  const told = {
    ...detail,
    expected: isThrow ? undefined : detail.expected,
    happened: isThrow ? detail.happened.replace(/^It threw /, "The run threw ") : detail.happened,
    causes: [...provoked, ...detail.causes],
  };
  if (!isThrow || provoked.length === 0 || PROGRAMMING_ERROR.test(detail.happened))
    return { ...failure, detail: told };
  const isAllowed = stepById(stepId).core && stepId !== failureDrillsStep.id;
  const look = [
    at?.line && `The error passed through ${at.file}:${at.line}.`,
    isAllowed && "Your code may let such an error through for now. Step 8 turns it into a reply.",
  ];
  return { ...failure, detail: { ...told, look: look.filter(Boolean).join(" ") } };
}
