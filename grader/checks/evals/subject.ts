// A small desk for the learner's harness to measure, whose every trial is decided beforehand.
import { Agent, type RunContext, run, tool } from "@openai/agents";
import { APIConnectionError } from "openai";
import { z } from "zod";
import type * as Evals from "../../course/labs/evals.ts";
import { evalsLab } from "../../course/labs/evals.ts";
import {
  CheckFailure,
  fileOf,
  type ModelRequest,
  plural,
  type SupportAgent,
  type SupportContext,
  servedUsage,
  show,
  skippingBackoff,
  type Turn,
  VERDICTS,
  type World,
} from "../../toolbox/index.ts";

export const HARNESS_FILE = fileOf(evalsLab, "runEval");

/** What happens in one trial. The API fails in one agent's request: with a status, or with no answer. */
export type Fate =
  | Evals.EvalCase["expected"]
  | "no-handoff"
  | "endless"
  | "unknown-tool"
  | "garbled-verdict"
  | "crash"
  | { status: number | "no connection"; at: "classifier" | "Triage" | "Billing" };

export interface Plan {
  expected: Evals.EvalCase["expected"];
  fates: Fate[];
}

export interface Measured {
  plan: Plan;
  truth: Evals.CaseScore;
  given: Partial<Evals.CaseScore>;
}

/** One run of the desk. */
interface Trial {
  text: string;
  conversation: string;
  fate: Fate;
}

/** Runs the learner's harness on a case for each plan. All have the same number of fates. */
export async function measure(world: World, plans: Plan[]): Promise<Measured[]> {
  world.clock();
  const runEval = await world.load(evalsLab, "runEval");
  const trials = plans[0]?.fates.length ?? 0;
  // Ids come again from call to call, as they do when one data set is run twice.
  const planned = plans.map((plan, index) => {
    const text = `A question about ${world.random.hex(8)}.`;
    return { plan, evalCase: { id: `case_${index + 1}`, text, expected: plan.expected } };
  });
  const runs: Trial[] = [];
  const begin = (input: string, conversation: string): void => {
    const found = planned.find(({ evalCase }) => input.includes(evalCase.text));
    const text = found?.evalCase.text ?? input;
    const fate = found?.plan.fates[runs.filter((run) => run.text === text).length];
    runs.push({ text, conversation, fate: fate ?? "no-handoff" });
  };
  const fateOf = (id: string): Fate =>
    runs.findLast(({ conversation }) => conversation === id)?.fate ?? "no-handoff";
  world.api.cue({
    turns: ({ instructions }: ModelRequest): Turn => {
      const [who = "", conversation = ""] = instructions.split(" ");
      return turnOf(who, fateOf(conversation));
    },
  });
  const made = new Set<string>();
  const newContext = (): SupportContext => {
    const context = world.context();
    made.add(context.conversationId);
    return context;
  };

  const cases = planned.map(({ evalCase }) => ({ ...evalCase }));
  const scores = await skippingBackoff(world, async () =>
    runEval(buildDesk(begin, fateOf), cases, { trials, newContext }),
  );

  const contexts = [...made].filter((id) => runs.some((run) => run.conversation === id)).length;
  if (contexts < runs.length) {
    throw new CheckFailure({
      expected: "Each trial is one run, in a context of its own from newContext().",
      happened: `The desk was run ${plural(runs.length, "time")}, in ${plural(contexts, "such context")}.`,
      file: HARNESS_FILE,
      advice: "Is newContext() called for each trial of each case, and is no trial run again?",
      hints: [
        "Trials share a context, or one is run twice. That comes before any counting.",
        "Call newContext() inside the loop over trials, and run the agent once with it.",
      ],
    });
  }

  return planned.map(({ plan, evalCase: { id, text } }) => {
    const given = Array.isArray(scores) ? scores.find((score) => score?.id === id) : undefined;
    if (!given || scores.length !== planned.length) {
      const expected = "runEval resolves with one score for each case, under the case's id.";
      throw new CheckFailure({
        expected,
        happened: `It gave ${show(scores)}.`,
        file: HARNESS_FILE,
      });
    }
    const { length } = runs.filter((run) => run.text === text);
    if (length !== trials) {
      throw new CheckFailure({
        expected: `With trials: ${trials}, each case is run ${plural(trials, "time")}.`,
        happened: `One was run ${plural(length, "time")}.`,
        file: HARNESS_FILE,
        advice: "Is a trial run again, or left out? One that ends in an error still counts.",
        hints: [
          "The number of runs is wrong, whatever their results.",
          "Run each case exactly `trials` times. Catch an error inside that loop, and do not retry.",
        ],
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

function turnOf(who: string, fate: Fate): Turn {
  if (typeof fate === "object" && fate.at === who) return { error: Number(fate.status) };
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
function buildDesk(
  begin: (input: string, conversation: string) => void,
  fateOf: (conversation: string) => Fate,
): SupportAgent {
  const named = (
    name: string,
  ): { name: string; instructions(run: RunContext<SupportContext>): string } => ({
    name,
    instructions({ context }) {
      const fate = fateOf(context.conversationId);
      if (fate === "crash" && name === "Billing") throw new Error("The API guide is missing.");
      // What the client throws in the end, without the seconds that it spends on retries.
      if (typeof fate === "object" && fate.at === name && fate.status === "no connection") {
        throw new APIConnectionError({});
      }
      return `${name} ${context.conversationId}`;
    },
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
          begin(JSON.stringify(input), shared.context.conversationId);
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
