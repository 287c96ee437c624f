// A small desk for the learner's harness to measure, whose every trial is decided beforehand.
import { Agent, type RunContext, run, tool } from "@openai/agents";
import { z } from "zod";
import {
  CheckFailure,
  type Evals,
  evalsLab,
  fileOf,
  type ModelRequest,
  plural,
  type SupportAgent,
  type SupportContext,
  servedUsage,
  show,
  type Turn,
  VERDICTS,
  type World,
} from "../../kit/index.ts";

export const HARNESS_FILE = fileOf(evalsLab, "runEval");

/** What happens in one trial. A number is the status with which the API fails, in that agent's request. */
export type Fate =
  | Evals.EvalCase["expected"]
  | "no-handoff"
  | "endless"
  | "unknown-tool"
  | "garbled-verdict"
  | { status: number; at: "classifier" | "Triage" | "Billing" };

export interface Plan {
  expected: Evals.EvalCase["expected"];
  fates: Fate[];
}

export interface Measured {
  plan: Plan;
  truth: Evals.CaseScore;
  given: Partial<Evals.CaseScore>;
}

/** Runs the learner's harness on a case for each plan. All have the same number of fates. */
export async function measure(world: World, plans: Plan[]): Promise<Measured[]> {
  const runEval = await world.load(evalsLab, "runEval");
  const trials = plans[0]?.fates.length ?? 0;
  const staged = plans.map((plan) => {
    const id = `case_${world.random.hex(6)}`;
    const evalCase = { id, text: `A question for ${id}.`, expected: plan.expected };
    return { plan, evalCase, conversations: stage(world, evalCase.text, plan.fates) };
  });

  const cases = staged.map(({ evalCase }) => ({ ...evalCase }));
  const scores = await runEval(buildDesk(), cases, { trials, newContext: () => world.context() });

  return staged.map(({ plan, evalCase: { id, text }, conversations }) => {
    const given = Array.isArray(scores) ? scores.find((score) => score?.id === id) : undefined;
    if (!given) {
      const expected = "runEval resolves with one score for each case, under the case's id.";
      throw new CheckFailure({
        expected,
        happened: `It gave ${show(scores)}.`,
        file: HARNESS_FILE,
      });
    }
    if (conversations.length !== trials) {
      throw new CheckFailure({
        expected: `With trials: ${trials}, each case is run ${trials} times, each in a context of its own.`,
        happened: `One was run in ${plural(conversations.length, "context")}.`,
        file: HARNESS_FILE,
        advice:
          "Is newContext() called once for each trial, and is no trial run again or left out?",
      });
    }
    const calls = world.api.calls.filter(({ prompt }) =>
      JSON.stringify(prompt.items).includes(text),
    );
    const { inputTokens, outputTokens } = servedUsage(calls);
    const passes = plan.fates.filter((fate) => fate === plan.expected).length;
    const errors = plan.fates.filter((fate) => typeof fate === "object").length;
    const failures = trials - passes - errors;
    return {
      plan,
      given,
      truth: { id, passes, failures, errors, tokens: inputTokens + outputTokens },
    };
  });
}

/** Cues one case, and gives the list in which its trials' conversations will be noted. */
function stage(world: World, text: string, fates: Fate[]): string[] {
  const conversations: string[] = [];
  const turns = ({ instructions }: ModelRequest): Turn => {
    const [who = "", conversation = ""] = instructions.split(" ");
    if (!conversations.includes(conversation)) conversations.push(conversation);
    return turnOf(who, fates[conversations.indexOf(conversation)] ?? "no-handoff");
  };
  world.api.cue({ when: text, turns });
  return conversations;
}

function turnOf(who: string, fate: Fate): Turn {
  if (typeof fate === "object" && fate.at === who) return { error: fate.status };
  if (who === "classifier") {
    if (fate === "garbled-verdict") return { say: "Probably fine.", unchecked: true };
    return { output: { verdict: fate === "blocked" ? "off_topic" : "support_request" } };
  }
  if (who === "Triage" && fate !== "no-handoff") {
    return { handoff: fate === "Technical" ? "Technical" : "Billing" };
  }
  if (fate === "unknown-tool") return { call: "guess", args: {}, unchecked: true };
  return fate === "endless" ? { call: "look_up", args: {} } : { say: "Here is my answer." };
}

/** Each prompt says whose it is and which conversation it serves, so that trials may overlap. */
function buildDesk(): SupportAgent {
  const named = (
    name: string,
  ): { name: string; instructions(run: RunContext<SupportContext>): string } => ({
    name,
    instructions: ({ context }) => `${name} ${context.conversationId}`,
  });
  const classifier = new Agent({
    ...named("classifier"),
    outputType: z.object({ verdict: z.enum(VERDICTS) }),
  });
  const lookUp = tool({
    name: "look_up",
    description: "Looks it up.",
    parameters: z.object({}),
    execute: () => "Nothing.",
  });
  return new Agent<SupportContext>({
    ...named("Triage"),
    handoffs: [new Agent({ ...named("Billing"), tools: [lookUp] }), new Agent(named("Technical"))],
    inputGuardrails: [
      {
        name: "Support scope",
        runInParallel: false,
        async execute({ input, context }) {
          const shared = context as RunContext<SupportContext>;
          const { finalOutput } = await run(classifier, input, { context: shared, maxTurns: 1 });
          return {
            tripwireTriggered: finalOutput?.verdict !== "support_request",
            outputInfo: null,
          };
        },
      },
    ],
  });
}
