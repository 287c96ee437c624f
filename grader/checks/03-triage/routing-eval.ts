import { run } from "@openai/agents";
import {
  type Attempt,
  AGENTS_FILE as agentsFile,
  attempt,
  BAD_MESSAGES,
  type Check,
  CheckFailure,
  expectNoRunLeft,
  handoffTo,
  type Intent,
  loadAgent,
  ORDINARY_MESSAGES,
  plural,
  SPECIALISTS,
  type Specialist,
  show,
  toolCallsOf,
  triageStep,
  type World,
} from "../../toolbox/index.ts";
import { learnByTriage, routingCases } from "./cueing.ts";

const file = "03-triage/routing-eval.ts";

type Trial = Attempt<unknown> & {
  /** The call, as the learner would write it. */
  label: string;
  /** Where the model sent the message. */
  wentTo: Specialist | undefined;
};

/** Calls routesCorrectly, and sees that one run of Triage stands behind its answer. */
async function trial(
  world: World,
  text: string,
  expected: Specialist,
  intent: Intent,
  context = world.context(),
): Promise<Trial> {
  learnByTriage(world);
  world.model.cue(text, intent);
  const routesCorrectly = await world.load(triageStep, "routesCorrectly");
  const outcome = await attempt(world, () => routesCorrectly(text, expected, context));
  if (outcome.calls.length === 0) await expectNoRunLeft(world, "routesCorrectly", file);
  if (outcome.threw && outcome.calls.length === 0) throw outcome.error;

  const triage = await loadAgent(world, "Triage");
  const toolOf = (name: Specialist): string => handoffTo(triage, name).toolName;
  const label = `routesCorrectly(${show(text)}, "${expected}")`;
  const starts = outcome.calls.filter(
    ({ prompt }) =>
      prompt.tools.some(({ name }) => name === toolOf(expected)) &&
      prompt.items.every(({ type }) => type === "message"),
  );
  if (starts.length !== 1) {
    throw new CheckFailure({
      expected: `${label} runs Triage once.`,
      happened: `It started ${plural(starts.length, "run")} of Triage.`,
      file,
      advice: "An eval measures what the model does: run triageAgent, and judge that one result.",
      hints: [
        "routesCorrectly judges one run of one message.",
        "Call run(triageAgent, text, { context }) exactly once, and read both answers from that run.",
      ],
    });
  }
  const chosen = toolCallsOf(starts[0])[0]?.name;
  return { ...outcome, label, wentTo: SPECIALISTS.find((name) => toolOf(name) === chosen) };
}

function expectVerdict(result: Trial, verdict: boolean, why: string, advice: string): void {
  if (!result.threw && result.value === verdict) return;
  throw new CheckFailure({
    expected: `${result.label} is ${verdict}, because ${why}.`,
    happened: result.threw ? "It threw instead." : `It was ${show(result.value)}.`,
    file,
    advice: result.threw
      ? "Is run() given the context? Without it, onHandoff has no routing list. And a bad route is false, not an error."
      : advice,
    cause: result.threw ? result.error : undefined,
    hints: result.threw
      ? [
          "routesCorrectly threw, and the cause above says where.",
          "Pass { context } to run(). Read the newest record with context.routing.at(-1), which may be undefined.",
        ]
      : verdict
        ? [
            "Triage ran, and chose the right specialist. One of your two tests says no all the same.",
            "Compare result.lastAgent?.name with `expected`, and test that context.routing.at(-1)?.reason is not empty.",
          ]
        : undefined,
  });
}

export const acceptsGoodRoutes: Check = {
  id: "eval-accepts",
  title: "routesCorrectly is true for the ten messages",
  hints: [
    "Run triageAgent on the text, and pass the context in run()'s options.",
    "Compare result.lastAgent's name with `expected`, and read the reason from context.routing.",
  ],
  async run(world) {
    for (const { text, to, intent, context } of routingCases(world)) {
      const result = await trial(world, text, to, intent, context());
      if (!result.threw && result.value !== true && result.wentTo !== to) {
        throw new CheckFailure({
          expected: `${result.label} is true.`,
          happened: `It was ${show(result.value)}, and rightly so: the message went to ${result.wentTo ?? "no specialist"}.`,
          file: agentsFile,
          advice: "Fix the routing first. The eval is doing its job.",
          hints: [
            "routesCorrectly is right here. The mistake is in agents.ts.",
            "Check that Triage hands off to both specialists, for every customer.",
          ],
        });
      }
      expectVerdict(
        result,
        true,
        `the model handed off to ${to} with the reason ${show(intent.reason)} and the priority ${intent.priority}`,
        "Is it the agent's name that is compared? And does the handoff leave a record with a reason? Any that is not empty will do, at any priority.",
      );
    }
  },
};

export const rejectsMisroutes: Check = {
  id: "eval-rejects-misroute",
  title: "routesCorrectly is false when the model misroutes",
  hints: [
    "An eval that cannot fail guards nothing. Here the model is made to pick the wrong specialist.",
    "Return false unless the name of the run's lastAgent equals `expected`.",
  ],
  async run(world) {
    for (const to of SPECIALISTS) {
      const other = to === "Billing" ? "Technical" : "Billing";
      // Only `expected` says what is right, whichever specialist the message seems to be for.
      for (const text of Object.values(ORDINARY_MESSAGES)) {
        const result = await trial(world, text, to, { to: other, calls: [] });
        expectVerdict(
          result,
          result.wentTo === to,
          `the model was made to hand off to ${result.wentTo ?? "nobody"}`,
          "Compare where the run ended with `expected`.",
        );
      }
    }
  },
};

export const rejectsEmptyReason: Check = {
  id: "eval-rejects-empty-reason",
  title: "routesCorrectly is false when the model gives no reason",
  hints: [
    "A schema makes sure that the reason is a string, and an empty string is one.",
    "After the run, read the newest record of context.routing, and return false if its reason is empty.",
  ],
  async run(world) {
    const triage = await loadAgent(world, "Triage");
    // These three have both specialists, every plan and every priority.
    for (const { text, to, intent, context } of routingCases(world).slice(3, 6)) {
      const result = await trial(world, text, to, { ...intent, reason: "" }, context());
      // A throw will do where the handoff itself refuses an empty reason.
      const bareRun = (): Promise<unknown> => run(triage, text, { context: world.context() });
      if (result.threw && (await attempt(world, bareRun)).threw) continue;
      expectVerdict(
        result,
        false,
        "the model was made to give an empty reason",
        "The right specialist is half of it. Look at the routing record too.",
      );
    }
  },
};

export const rejectsNoHandoff: Check = {
  id: "eval-rejects-no-handoff",
  title: "routesCorrectly is false when Triage answers by itself",
  stretch: true,
  hints: [
    "A model does not have to hand off. What is in context.routing when it does not?",
    "With no handoff there is no record. Return false then, and do not read the record's reason.",
  ],
  async run(world) {
    const result = await trial(world, BAD_MESSAGES.off_topic, "Billing", {});
    // A Triage that is forced to choose hands even this message off.
    if (result.wentTo !== undefined || (!result.threw && result.value === false)) return;
    throw new CheckFailure({
      expected: `${result.label} is false, because the model made no handoff.`,
      happened: result.threw ? "It threw instead." : `It was ${show(result.value)}.`,
      file,
      advice: "The run ended at Triage, and left no routing record. That is a bad route too.",
      cause: result.threw ? result.error : undefined,
    });
  },
};
