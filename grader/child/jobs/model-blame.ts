// Keeps what a real model or its server did apart from what the learner's code did.
import type { ModelCall } from "../../../fixtures/openai/request-log.ts";
import type { Problem } from "../../course/learner-error.ts";
import type { JobOutcome } from "../../protocol/jobs.ts";
import { notesOn, notesOnRun } from "../../protocol/model-notes.ts";

/** What the SDK throws, perhaps wrapped, when a model's reply cannot be used. */
const SDK_REJECTION = /ModelBehaviorError|InvalidToolInputError|Invalid JSON input|Max turns/;
const PROGRAMMING_ERROR = /threw (Type|Reference|Range)Error/;
const OUT_OF_TURNS =
  "The model used up the run's turns without an answer. A weak model often goes round in " +
  "circles. If the calls above were all needed, raise maxTurns.";

export function withModelBlamed(outcome: JobOutcome): JobOutcome {
  const { recording, failure, status } = outcome;
  const notes = notesOnRun(recording);
  const faults = faultsIn(recording.calls);
  const isEcho = ({ text }: Problem): boolean =>
    faults.some((fault) => text.includes(fault.slice(0, 60)) || SDK_REJECTION.test(text));
  const told = (problems: Problem[] = []): Problem[] => [
    ...notes.map((text) => ({ text })),
    ...problems.filter((problem) => !isEcho(problem)),
  ];
  const warnings = told(outcome.warnings);
  if (!failure) return { ...outcome, warnings };

  const causes = told(failure.causes);
  const mayBeModels = status === "failed" && !failure.didNotLoad;
  const fault = mayBeModels && faultBehind(failure.happened, recording.calls, faults);
  if (!fault) return { ...outcome, warnings, failure: { ...failure, causes } };
  const others = causes.filter(({ text }) => text !== fault);
  return {
    ...outcome,
    warnings,
    isModelsFault: true,
    failure: { happened: fault, causes: others },
  };
}

function faultBehind(happened: string, calls: ModelCall[], faults: string[]): string | undefined {
  if (PROGRAMMING_ERROR.test(happened)) return undefined;
  const last = calls.findLast(({ outcome }) => outcome === "answered" || outcome === "refused");
  const [ofLast] = faultsIn(last ? [last] : []);
  if (ofLast) return ofLast;
  if (/Max turns/.test(happened)) return OUT_OF_TURNS;
  // A guardrail that runs in parallel need not have made the last call.
  return SDK_REJECTION.test(happened) ? faults.at(-1) : undefined;
}

function faultsIn(calls: ModelCall[]): string[] {
  return notesOn(calls).flatMap(({ text, isFault }) => (isFault ? text : []));
}
