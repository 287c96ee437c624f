import { stepOfPath } from "../../course/course.ts";
import { type Problem, problemOf } from "../../course/learner-error.ts";
import { nameCases } from "../../kit/cases.ts";
import { type Check, CheckFailure } from "../../kit/check.ts";
import { type CheckOutcome, type Failure, NO_ERROR } from "../../protocol/checks.ts";
import { notePass } from "../guard/answers.ts";
import { reportProof } from "../guard/guard.ts";
import { explainError } from "../stacks/explain-error.ts";
import type { ChildWorld } from "../world/world.ts";
import { adviceFor } from "./known-errors.ts";
import { blockedCues } from "./missed-cues.ts";
import { placesOf } from "./places.ts";
import { timelineOf } from "./timeline.ts";

const PROGRAMMING_ERROR = /threw (Type|Reference|Range|Syntax)Error/;
const MAX_CAUSES = 3;
const REFUSAL_HINT =
  "The API refused one of your requests, so the run ended early. The failure's Cause says which part of the request was wrong. Fix that first.";

type Thrown = { error: unknown } | undefined;
type Guidance = Partial<Pick<Check, "about" | "hints">>;

/** Turns how a check ended into an outcome that names the real cause, and the case that failed. */
export function judge(world: ChildWorld, thrown: Thrown, check: Guidance = {}): CheckOutcome {
  const outcome = judgeEnding(world, thrown, check);
  const { failure } = outcome;
  if (!failure?.expected) return outcome;
  const told = nameCases(thrown?.error, { ...failure, expected: failure.expected });
  return { ...outcome, failure: told };
}

function judgeEnding(world: ChildWorld, thrown: Thrown, check: Guidance): CheckOutcome {
  const finding = thrown?.error instanceof CheckFailure ? thrown.error.finding : undefined;
  const error = finding ? finding.cause : thrown?.error;
  const hasError = finding ? error !== undefined : thrown !== undefined;
  const problem = hasError ? explainError(error, world.view) : undefined;

  // A check that a stub's throw happens to satisfy has not been passed.
  const decisive = [problem, ...world.toolErrors].find((candidate) => candidate?.kind);
  if (decisive) return outcomeOf(decisive, world);
  if (!thrown) {
    notePass();
    return { status: "passed" };
  }

  const causes = [...causesIn(world), ...blockedCues(world, finding?.happened)];
  const timeline = timelineOf(world, finding?.mark);
  const blamed = causes.find(({ text }) => PROGRAMMING_ERROR.test(text))?.at;
  // Once the API's own words are shown, the client's exception adds nothing.
  const own = problem && !isRefusal(problem, world) ? problem : undefined;
  const at = problem?.at ?? blamed;
  const isOwnError = problem?.isThrownThere && at && stepOfPath(at.file)?.id === world.view.stepId;

  if (finding) {
    const { expected, happened, hints, liesInThisStep = isOwnError } = finding;
    const isNews = own && !happened.includes(own.text.replace(/^\w+: /, "").slice(0, 80));
    if (isNews) causes.push(withAdvice(own));
    const advice = [own && !isNews && adviceFor(own.text), finding.advice]
      .filter(Boolean)
      .join(" ");
    const places = at ? undefined : placesOf(world, finding, check.about);
    const failure = { expected, happened, causes, advice, hints, timeline, liesInThisStep };
    return {
      status: "failed",
      failure: { ...failure, at: at ?? world.whereIs(finding.file), places },
    };
  }
  const failure: Failure = {
    expected: NO_ERROR,
    happened: own
      ? `${problemOf(error) ? "" : "It threw "}${own.text}`
      : "The run ended with an error from the API.",
    causes,
    advice: own && adviceFor(own.text),
    // A check's first hint is about its own rule, which a refused run has not reached.
    hints: own ? undefined : check.hints && [REFUSAL_HINT, ...check.hints.slice(-2)],
    at: at ?? world.lastLoaded,
    timeline,
    liesInThisStep: isOwnError,
  };
  return { status: "failed", failure };
}

function isRefusal({ text }: Problem, world: ChildWorld): boolean {
  return world.api.refusals.some(
    ({ injected, message }) => !injected && text.includes(message.slice(0, 80)),
  );
}

function withAdvice(problem: Problem): Problem {
  const advice = adviceFor(problem.text);
  return advice ? { ...problem, text: `${problem.text}\n${advice}` } : problem;
}

function outcomeOf({ kind, text, at }: Problem, world: ChildWorld): CheckOutcome {
  if (kind === "load") {
    return {
      status: "failed",
      failure: { happened: text, at, advice: adviceFor(text), didNotLoad: true },
    };
  }
  if (kind === "todo") return { status: "todo", failure: { happened: `Reached ${text}`, at } };
  const timeline = timelineOf(world);
  const causes = causesIn(world).filter((cause) => cause.text !== text);
  const status = kind === "timeout" || kind === "skipped" ? kind : "failed";
  if (status === "failed")
    reportProof("edits the status that one of the grader's errors leads to", at);
  return { status, failure: { happened: text, at, timeline, causes } };
}

export function causesIn(world: ChildWorld): Problem[] {
  const refusals = world.api.refusals
    .filter(({ injected }) => !injected)
    .map(({ status, message }) => ({
      text: `The API refused a request with HTTP ${status}: ${message}`,
    }));
  const blocked = world.blockedUrls.map((url) => ({
    text: `Your code asked for ${url}, but it can reach only the workbook's fake services.`,
  }));
  // Under a fault of the database or the status page, a tool is meant to fail.
  const toolErrors =
    world.db.faults.size + world.statusPage.faults.size > 0 ? [] : world.toolErrors;
  const byText = new Map(
    [...refusals, ...blocked, ...toolErrors].map((cause) => [cause.text, cause]),
  );
  return [...byText.values()].slice(0, MAX_CAUSES).map(withAdvice);
}
