import {
  type Check,
  callerOf,
  callsBy,
  deskCalls,
  type Exchange,
  expectAnswered,
  listCall,
  ORDINARY_MESSAGES,
  onEveryPlan,
  PLANS,
  type Plan,
  plural,
  refundCall,
  type Specialist,
  show,
  statusCall,
  type World,
} from "../../toolbox/index.ts";
import { Drill } from "./drill.ts";

const MOST_MODEL_CALLS = 30;
/** Enough to pass the SDK's own cap of ten turns. */
const EXTRA_CALLS = 8;
const TEXT = ORDINARY_MESSAGES.Billing;
const AT_THE_CAP =
  "At the turn limit, the run throws MaxTurnsExceededError or, with an error handler, resolves as if it " +
  "had answered. Either way, a person must take over.";

function expectTurnsWithin(drill: Drill, exchange: Exchange, maxTurns: number): void {
  const turns = deskCalls(exchange.calls);
  drill.expectReached(turns.length > 0, exchange, "called Triage's model");
  const call = turns[maxTurns];
  if (!call) return;
  throw drill.failure(`Triage and the specialists make at most ${plural(maxTurns, "model call")}`, {
    happened: `They made ${turns.length}.`,
    advice: "Does the maxTurns argument reach the run, and is there only one run?",
    mark: { call, note: "over the limit" },
    hints: [
      "The run went past the caller's limit, so it was not given that limit, or was started again.",
      "Pass maxTurns: message.maxTurns ?? 8 in the options of your one run.",
    ],
  });
}

export const obeysMaxTurns: Check = {
  id: "max-turns",
  title: "a message that needs more than maxTurns is escalated",
  hints: [
    "A handoff, a tool call and an answer are three turns.",
    "Pass maxTurns on as an option of the run, with a default of your own when it is undefined.",
    'In the catch block, turn `error instanceof MaxTurnsExceededError` into "escalated".',
  ],
  async run(world) {
    const roomy = await Drill.open(world, "With turns to spare");
    const unhurried = await roomy.send(TEXT, { maxTurns: 5 });
    expectAnswered(roomy.desk, unhurried);

    // An agent that stops at its first tool needs one turn fewer than the usual three.
    const needed = deskCalls(unhurried.calls).length;
    const caps = [Math.min(2, needed - 1), Math.min(2, needed - 1), 1];
    await onEveryPlan(async (plan, index) => {
      const maxTurns = caps[index] ?? 1;
      const situation = `With maxTurns: ${maxTurns}, where ${show(TEXT)} needs ${needed} turns`;
      const drill = await Drill.open(world, situation);
      const exchange = await drill.send(TEXT, { maxTurns, plan });
      expectTurnsWithin(drill, exchange, maxTurns);
      drill.expectStatus(exchange, ["escalated"], AT_THE_CAP);
    }, PLANS.toReversed());

    const ids = Array.from({ length: EXTRA_CALLS }, () => `inv_${world.random.hex(8)}`);
    const text = `List my invoices, and refund ${ids.join(", ")}.`;
    world.model.cue(text, {
      to: "Billing",
      calls: [listCall(), ...ids.map((id) => refundCall(id))],
    });
    const maxTurns = needed + EXTRA_CALLS;
    const drill = await Drill.open(
      world,
      `With maxTurns: ${maxTurns}, on a message that needs no more`,
    );
    drill.expectStatus(
      await drill.send(text, { maxTurns }),
      ["answered"],
      "Does maxTurns reach the run as it is? A limit of your own is for when none is given.",
      [
        "Small limits work. This one is large, and the run stopped before it.",
        "Pass message.maxTurns ?? 8, so that your own number is used only when the caller gives none.",
      ],
    );
  },
};

/** The model relents past the limit, so that a desk with no cap fails and does not hang. */
function cueEndlessTools(world: World, to: Specialist): string {
  const text = ORDINARY_MESSAGES[to];
  const start = world.api.calls.length;
  const tool = to === "Billing" ? listCall() : statusCall("api");
  world.model.cue(text, {
    act: (request) =>
      callerOf(request.call) === to && world.api.calls.length - start <= MOST_MODEL_CALLS
        ? world.model.call(request, tool)
        : undefined,
  });
  return text;
}

/** An agent that stops at its first tool has its answer, and cannot go round in circles. */
function expectEscalated(drill: Drill, exchange: Exchange, to: Specialist): void {
  const hasStopped =
    exchange.result.status === "answered" && callsBy(exchange.calls, to).length === 1;
  if (!hasStopped) drill.expectStatus(exchange, ["escalated"], AT_THE_CAP);
}

async function expectGivesUp(world: World, to: Specialist, plan: Plan): Promise<void> {
  const drill = await Drill.open(
    world,
    `When ${to}'s model never stops calling tools, on the ${plan} plan`,
  );
  const exchange = await drill.send(cueEndlessTools(world, to), { plan });
  const call = exchange.calls[MOST_MODEL_CALLS];
  if (call) {
    throw drill.failure(`the desk gives up within ${MOST_MODEL_CALLS} model calls`, {
      happened: `It went on to call ${MOST_MODEL_CALLS + 1}.`,
      advice:
        "What is the limit on this plan when the caller gives no maxTurns, and is the run started again once it is reached?",
      mark: { call, note: "over the limit" },
      hints: [
        "Every turn is a paid request, and this model will never finish by itself.",
        "Keep a small limit, such as 8, and do not run again once it is reached.",
      ],
    });
  }
  drill.expectReached(deskCalls(exchange.calls).length > 0, exchange, "called Triage's model");
  expectEscalated(drill, exchange, to);
}

export const escalatesAtCap: Check = {
  id: "escalates-at-cap",
  title: "a run that reaches its turn limit is escalated",
  unmarked: true,
  hints: [
    "At the limit, run() throws an error of a class of its own. Which status does your catch give it?",
    'Return "escalated" when `error instanceof MaxTurnsExceededError`.',
  ],
  run: (world) => expectGivesUp(world, "Billing", "enterprise"),
};

export const stopsEndlessTools: Check = {
  id: "endless-tools",
  title: "a model that never stops calling tools is escalated",
  hints: [
    "Every turn is a paid request, and this model will never finish by itself.",
    "Keep a small limit for when no maxTurns is given, and do not run again once it is reached.",
  ],
  async run(world) {
    await expectGivesUp(world, "Billing", "enterprise");
    await expectGivesUp(world, "Technical", "free");

    const maxTurns = 4;
    const capped = await Drill.open(
      world,
      `With maxTurns: ${maxTurns} and a model that never stops`,
    );
    const short = await capped.send(cueEndlessTools(world, "Billing"), { maxTurns });
    expectTurnsWithin(capped, short, maxTurns);
    expectEscalated(capped, short, "Billing");
  },
};
