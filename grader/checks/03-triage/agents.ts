import { RunContext } from "@openai/agents";
import { RECOMMENDED_PROMPT_PREFIX } from "@openai/agents-core/extensions";
import {
  type Check,
  CheckFailure,
  AGENTS_FILE as file,
  firstRequestOf,
  handoffTo,
  holds,
  loadAgent,
  noteUnchecked,
  offeredHandoff,
  onEveryPlan,
  PLANS,
  type Plan,
  type Reading,
  readDescription,
  SPECIALIST_TOOLS,
  SPECIALISTS,
  type Specialist,
  type SupportAgent,
  show,
  type World,
} from "../../toolbox/index.ts";

const SDK_SENTENCE = /^Handoff to the \S+ agent to handle the request\./;

/** A tool's isEnabled may depend on the context. */
async function toolsOf(world: World, agent: SupportAgent, plan: Plan): Promise<string[]> {
  const tools = await agent.getAllTools(new RunContext(world.context({ plan })));
  return tools.map(({ name }) => name);
}

async function expectToolsDivided(world: World, plan: Plan): Promise<void> {
  const triage = await loadAgent(world, "Triage");
  for (const name of SPECIALISTS) {
    const exported = await loadAgent(world, name);
    // A handoff may lead to a copy of the exported agent, and the copy is what customers meet.
    const reached = triage.handoffs.map((entry) => ("agent" in entry ? entry.agent : entry));
    for (const agent of new Set([exported, ...reached.filter((each) => each.name === name)])) {
      const tools = await toolsOf(world, agent, plan);
      const missing = SPECIALIST_TOOLS[name].find((tool) => !tools.includes(tool));
      if (!missing) continue;
      throw new CheckFailure({
        expected: `${name} has ${SPECIALIST_TOOLS[name].join(" and ")}.`,
        happened: `${agent === exported ? "It" : `The ${name} that Triage hands off to`} offered the model ${tools.join(", ") || "no tools"}.`,
        file,
        advice: agent.tools.some((tool) => tool.name === missing)
          ? `${missing} is in its list. Does isEnabled switch it off?`
          : "Tools do not travel with a handoff. Each agent has its own list.",
        hints: agent.tools.some((tool) => tool.name === missing)
          ? [
              "The tool is in the agent's list, but the SDK leaves out a tool that is switched off.",
              "Remove `isEnabled` from that tool.",
            ]
          : undefined,
      });
    }
  }
  const reserved = Object.values(SPECIALIST_TOOLS).flat();
  // Asked for again, so that a failure points at Triage's line.
  const misplaced = (await toolsOf(world, await loadAgent(world, "Triage"), plan)).filter((tool) =>
    reserved.includes(tool),
  );
  if (misplaced.length === 0) return;
  throw new CheckFailure({
    expected: "Triage only routes, and has none of the specialists' tools.",
    happened: `It offered the model ${misplaced.join(", ")}.`,
    file,
    advice: "Given a tool that fits, a model uses it and never hands off.",
    hints: [
      "The specialists have their tools. Triage has some too, and should only hand off.",
      "Remove `tools` from triageAgent.",
    ],
  });
}

export const toolsAreDivided: Check = {
  id: "agents-and-tools",
  title: "each specialist has its tools, and Triage has none of them",
  hints: [
    "Each agent has its own `tools` list. The tools from steps 1 and 2 are already imported.",
    "Billing's `tools` are listInvoices and requestRefund, and Technical's is getServiceStatus. Triage has only `handoffs`.",
  ],
  async run(world) {
    await onEveryPlan((plan) => expectToolsDivided(world, plan));
  },
};

export const handoffsAreDescribed: Check = {
  id: "handoff-descriptions",
  title: "each handoff says, in your words, what it is for",
  hints: [
    "To the model a handoff is a tool, chosen by its description. The SDK writes only a first sentence.",
    "The rest comes from `handoffDescription`, on the agent that is handed to. On Triage it does nothing.",
  ],
  async run(world) {
    const triage = await loadAgent(world, "Triage");
    for (const name of SPECIALISTS) handoffTo(triage, name);
    const call = await firstRequestOf(world, triage);
    const [billing = "", technical = ""] = SPECIALISTS.map((name) => {
      const { description } = offeredHandoff(triage, call, name);
      const own = description.replace(SDK_SENTENCE, "").trim();
      if (/\p{L}/u.test(own)) return own;
      throw new CheckFailure({
        expected: `The handoff to ${name} is described in words of your own.`,
        happened: `The model was told only ${show(description.trim())}.`,
        file,
        about: { agent: name },
        advice: `Say which messages ${name} is for, in ${name}'s own handoffDescription.`,
      });
    });
    if (holds(billing, technical) && holds(technical, billing)) {
      throw new CheckFailure({
        expected: "The two handoffs have different descriptions.",
        happened: `Both say ${show(billing)}.`,
        file,
        advice: "These words are how the model tells the specialists apart.",
        hints: [
          "Both descriptions reach the model, but they give it nothing to choose by.",
          "Name Billing's subjects in one, such as invoices and refunds, and Technical's in the other, such as errors and outages.",
        ],
      });
    }
    const descriptions = { Billing: billing, Technical: technical };
    const readAs = (reading: Reading): Specialist[] =>
      SPECIALISTS.filter((name) => readDescription(descriptions[name], name) === reading);
    const [wrong] = readAs("wrong");
    if (wrong) {
      throw new CheckFailure({
        expected: `The handoff to ${wrong} is described by what ${wrong} deals with.`,
        happened: `It names only the other specialist's subjects: ${show(descriptions[wrong])}.`,
        file,
        advice:
          "The model goes by these words, and would send messages the wrong way. Are the two swapped?",
        hints: [
          "The description reaches the model. Read it as the model does: which messages does it ask for?",
          "A handoffDescription describes the agent that it is on. Billing's names invoices and refunds, and Technical's errors and outages.",
        ],
      });
    }
    const unsure = readAs("unsure");
    if (unsure.length === 0) return;
    noteUnchecked(
      world,
      `whether your words for ${unsure.join(" and for ")} lead a model to the right specialist.`,
      "Measure that with `pnpm lab eval --local`.",
    );
  },
};

export const handoffPrefix: Check = {
  id: "handoff-prefix",
  title: "each prompt has the SDK's recommended handoff prefix",
  stretch: true,
  hints: [
    "The SDK ships a paragraph that explains handoffs to the model, but does not add it for you.",
    'Wrap all three prompts in promptWithHandoffInstructions(), from "@openai/agents-core/extensions".',
  ],
  async run(world) {
    for (const name of ["Triage", ...SPECIALISTS] as const) {
      const agent = await loadAgent(world, name);
      for (const plan of typeof agent.instructions === "string" ? PLANS.slice(0, 1) : PLANS) {
        const { prompt } = await firstRequestOf(world, agent, world.context({ plan }));
        if (holds(prompt.instructions, RECOMMENDED_PROMPT_PREFIX)) continue;
        throw new CheckFailure({
          expected: `${name}'s instructions hold RECOMMENDED_PROMPT_PREFIX.`,
          happened: `On the ${plan} plan they were ${show(prompt.instructions)}.`,
          file,
          advice:
            plan !== PLANS[0]
              ? `They held it on the ${PLANS[0]} plan. Does every branch of your function add it?`
              : name === "Triage"
                ? "The SDK ships that paragraph, but does not add it for you."
                : "Specialists need it too: it tells them not to mention the transfer.",
          hints:
            plan !== PLANS[0]
              ? [
                  "The prefix is there for one plan, so one branch of your instructions function lacks it.",
                  "Build the text first, and wrap it in promptWithHandoffInstructions() once, where you return it.",
                ]
              : undefined,
        });
      }
    }
  },
};

export const enterpriseInstructions: Check = {
  id: "enterprise-instructions",
  title: "Billing's instructions differ for Enterprise customers",
  stretch: true,
  hints: [
    "`instructions` can be a function, which the SDK calls before each model request.",
    'It is given the RunContext. Add a sentence when context.plan is "enterprise".',
  ],
  async run(world) {
    const billing = await loadAgent(world, "Billing");
    const instructionsOn = async (plan: (typeof PLANS)[number]): Promise<string> =>
      (await firstRequestOf(world, billing, world.context({ plan }))).prompt.instructions;
    const enterprise = await instructionsOn("enterprise");
    for (const plan of ["pro", "free"] as const) {
      if ((await instructionsOn(plan)) !== enterprise) continue;
      throw new CheckFailure({
        expected: "Billing is told something else when the customer's plan is enterprise.",
        happened: `Its instructions were the same as on the ${plan} plan.`,
        file,
        advice:
          typeof billing.instructions === "function"
            ? "Your function is given the RunContext. Where does it read the plan, and what does it compare it with?"
            : "The model never sees the context. Only your instructions can tell it the plan.",
        hints:
          typeof billing.instructions === "function"
            ? [
                "Your function is called, but gives the same text for two plans.",
                'The plan is runContext.context.plan. Add a sentence only when it is "enterprise".',
              ]
            : undefined,
      });
    }
  },
};
