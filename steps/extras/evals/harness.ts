import type { Agent } from "@openai/agents";
import type { SupportContext } from "../../02-context/context";
import type { CaseScore, EvalCase, EvalOptions } from "./types";

/** Runs each case `trials` times, and counts what happened. */
export async function runEval(
  agent: Agent<SupportContext>,
  cases: EvalCase[],
  { trials, newContext }: EvalOptions,
): Promise<CaseScore[]> {
  // TODO (stage 2): count each trial as a pass, a failure or an error.
  // TODO (stage 3): add up the tokens of each case's trials.
  throw new Error("TODO: run the cases in runEval");
}
