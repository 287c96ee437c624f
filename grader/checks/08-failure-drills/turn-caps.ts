import {
  type Check,
  deskCalls,
  type Exchange,
  expectAnswered,
  ORDINARY_MESSAGES,
  plural,
  show,
} from "../../kit/index.ts";
import { Drill } from "./drill.ts";

const MOST_MODEL_CALLS = 30;
const TEXT = ORDINARY_MESSAGES.Billing;
const AT_THE_CAP =
  "At the cap the run throws MaxTurnsExceededError or, with an error handler, resolves as if it " +
  "had answered. Either way, a person must take over.";

function expectTurnsWithin(drill: Drill, exchange: Exchange, maxTurns: number): void {
  const turns = deskCalls(exchange.calls);
  drill.expectReached(turns.length > 0, exchange, "called Triage's model");
  const call = turns[maxTurns];
  if (!call) return;
  throw drill.failure(`Triage and the specialists make at most ${plural(maxTurns, "model call")}`, {
    happened: `They made ${turns.length}.`,
    advice: "Does the maxTurns argument reach the run, and is there only one run?",
    mark: { call, note: "over the cap" },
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
    const maxTurns = Math.min(2, needed - 1);
    const situation = `With maxTurns: ${maxTurns}, where ${show(TEXT)} needs ${needed} turns`;
    const drill = await Drill.open(world, situation);
    const exchange = await drill.send(TEXT, { maxTurns });
    expectTurnsWithin(drill, exchange, maxTurns);
    drill.expectStatus(exchange, ["escalated"], AT_THE_CAP);
  },
};

export const stopsEndlessTools: Check = {
  id: "endless-tools",
  title: "a model that never stops calling tools is escalated",
  hints: [
    "Every turn is a paid request, and this model will never finish by itself.",
    "Keep a small cap for when no maxTurns is given, and do not run again once it is reached.",
  ],
  async run(world) {
    const { api } = world;
    api.faults.add("endless-tools");
    // The model relents past the limit, so that a desk with no cap fails and does not hang.
    api.beforeReply = () => {
      if (api.calls.length > MOST_MODEL_CALLS) api.faults.clear();
    };
    const drill = await Drill.open(world, "When the model never stops calling tools");
    const exchange = await drill.send(TEXT);
    const call = exchange.calls[MOST_MODEL_CALLS];
    if (call) {
      throw drill.failure(`the desk gives up within ${MOST_MODEL_CALLS} model calls`, {
        happened: `It went on to call ${MOST_MODEL_CALLS + 1}.`,
        advice: "What is the cap when the caller gives no maxTurns?",
        mark: { call, note: "over the limit" },
      });
    }
    drill.expectReached(deskCalls(exchange.calls).length > 0, exchange, "called Triage's model");
    drill.expectStatus(exchange, ["escalated"], AT_THE_CAP);

    api.beforeReply = undefined;
    const maxTurns = 4;
    const capped = await Drill.open(
      world,
      `With maxTurns: ${maxTurns} and a model that never stops`,
    );
    const short = await capped.send(TEXT, { maxTurns });
    expectTurnsWithin(capped, short, maxTurns);
    capped.expectStatus(short, ["escalated"], AT_THE_CAP);
  },
};
