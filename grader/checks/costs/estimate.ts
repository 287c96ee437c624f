import type * as Costs from "../../course/labs/costs.ts";
import { costsLab } from "../../course/labs/costs.ts";
import { type Check, CheckFailure, type SeededRandom, show } from "../../toolbox/index.ts";

const file = "extras/costs/estimate.ts";

const GENERATED_WORKLOADS = 20;
const LESSON: Costs.Workload = {
  messages: 1_000,
  firstCallTokens: 4_000,
  classifierTokens: 500,
  specialistTokens: 6_000,
  blockedShare: 0.08,
};

const ADVICE: Record<Costs.GuardrailMode, string> = {
  none: "With no guardrail, is any message classified, or blocked?",
  parallel: "Which requests have already been sent when a parallel guardrail blocks a message?",
  blocking: "Which messages does the classifier read, and which go any further?",
};

function generate(random: SeededRandom, blockedShare: number): Costs.Workload {
  return {
    messages: random.int(1, 5_000),
    firstCallTokens: random.int(500, 9_000),
    classifierTokens: random.int(100, 900),
    specialistTokens: random.int(500, 9_000),
    blockedShare,
  };
}

/** The price of a good message and of a bad one, each times its share. */
function tokensFor(workload: Costs.Workload, mode: Costs.GuardrailMode): number {
  const { messages, blockedShare, classifierTokens, firstCallTokens, specialistTokens } = workload;
  const good = (mode === "none" ? 0 : classifierTokens) + firstCallTokens + specialistTokens;
  const bad = {
    none: good,
    parallel: classifierTokens + firstCallTokens,
    blocking: classifierTokens,
  };
  return messages * (good * (1 - blockedShare) + bad[mode] * blockedShare);
}

export const estimate: Check = {
  id: "estimate",
  title: "the estimate is right with no guardrail, a parallel one and a blocking one",
  hints: [
    "There are three calls. For each mode, how many messages reach each of them?",
    "A guardrail reads every message. Only a blocking one saves Triage's call, and either kind saves the specialist's.",
  ],
  async run(world) {
    const { random } = world;
    const estimateOf = await world.load(costsLab, "estimateInputTokens");
    const shares = Array.from({ length: GENERATED_WORKLOADS }, () => random.int(1, 99) / 100);
    const generated = [...shares, 0, 1].map((share) => generate(random, share));

    for (const workload of [LESSON, ...generated]) {
      for (const mode of ["none", "parallel", "blocking"] as const) {
        const wanted = tokensFor(workload, mode);
        const given = estimateOf({ ...workload }, mode);
        if (typeof given === "number" && Math.abs(given - wanted) <= 1) continue;
        throw new CheckFailure({
          expected: `In mode "${mode}", ${show(workload)} takes ${Math.round(wanted)} input tokens.`,
          happened: `The estimate was ${show(given)}.`,
          file,
          advice:
            workload === LESSON
              ? ADVICE[mode]
              : "The lesson's case is right. Does every figure come from the workload, unrounded until the end?",
          hints:
            workload !== LESSON
              ? [
                  "Your formula gives the lesson's figures, and is wrong for another workload.",
                  "Read every number from the workload, and round only the final result.",
                ]
              : undefined,
        });
      }
    }
  },
};
