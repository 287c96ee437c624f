import { type Agent, InputGuardrailTripwireTriggered, RunContext, run } from "@openai/agents";
import type { SupportContext } from "../../02-context/context";
import { isApiFailure } from "./api-failure";
import type { CaseScore, EvalCase, EvalOptions } from "./types";

type Outcome = "passes" | "failures" | "errors";

/** Runs each case `trials` times, and counts what happened. */
export async function runEval(
  agent: Agent<SupportContext>,
  cases: EvalCase[],
  { trials, newContext }: EvalOptions,
): Promise<CaseScore[]> {
  const scores: CaseScore[] = [];
  for (const evalCase of cases) {
    const score: CaseScore = { id: evalCase.id, passes: 0, failures: 0, errors: 0, tokens: 0 };
    // One case's trials at once. All cases at once would run into the API's rate limit.
    await Promise.all(
      Array.from({ length: trials }, async () => {
        // A run that throws has no result, but it has counted its tokens here.
        const context = new RunContext(newContext());
        const outcome = await runTrial(agent, evalCase, context);
        score[outcome] += 1;
        score.tokens += context.usage.totalTokens;
      }),
    );
    scores.push(score);
  }
  return scores;
}

async function runTrial(
  agent: Agent<SupportContext>,
  { text, expected }: EvalCase,
  context: RunContext<SupportContext>,
): Promise<Outcome> {
  try {
    const { lastAgent } = await run(agent, text, { context });
    return lastAgent?.name === expected ? "passes" : "failures";
  } catch (error) {
    if (isApiFailure(error)) return "errors";
    const isBlocked = error instanceof InputGuardrailTripwireTriggered;
    return isBlocked && expected === "blocked" ? "passes" : "failures";
  }
}
