import type { Agent } from "@openai/agents";
import type { SupportContext } from "../../02-context/context";
import type { CaseScore, EvalCase, EvalOptions } from "./types";

/** Runs each case `trials` times, and counts what happened. */
export async function runEval(
  agent: Agent<SupportContext>,
  cases: EvalCase[],
  { trials, newContext }: EvalOptions,
): Promise<CaseScore[]> {
  // TODO: sort each trial into passes, failures or errors, and add up its tokens.
  throw new Error("TODO: run the cases in runEval");
}
