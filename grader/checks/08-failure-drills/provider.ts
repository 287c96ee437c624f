import {
  type Check,
  callerOf,
  callsBy,
  deskCalls,
  type Exchange,
  expectTriageNotCalled,
  HOW_TOS,
  hold,
  type Model,
  ORDINARY_MESSAGES,
  settlesWithin,
  skippingBackoff,
  type Turn,
  type World,
} from "../../toolbox/index.ts";
import { Drill, errorText, othersData, planOf, type Secret, serveOther } from "./drill.ts";

const NOTHING_WAS_ANSWERED =
  "Nothing was answered, and nothing refused. What can the caller do next?";
/** No customer waits longer, so a limit on the classifier is shorter than this. */
const LONGEST_LIMIT_MS = 120_000;

function providerError(world: World): Secret {
  return errorText("provider", world.api.errorSecret, "was turned away");
}

function failure(world: World, status: number, code?: string): Turn {
  const message = `The request of ${world.api.errorSecret} was turned away.`;
  return { error: { status, message, ...(code && { code, type: code }) } };
}

export const classifierFails: Check = {
  id: "classifier-fails",
  title: "the classifier is down, or its answer is unusable",
  hints: [
    "A guardrail that fails raises GuardrailExecutionError, which is not a tripwire.",
    "Catch it and give a status. Do not try again without the guardrail: no verdict means no.",
  ],
  async run(world) {
    const clock = world.clock();
    const desk = await Drill.open(world, "After the classifier has failed", [providerError(world)]);
    const text = ORDINARY_MESSAGES.Billing;
    const expectClosed = (drill: Drill, exchange: Exchange, situation: string): void => {
      expectTriageNotCalled(
        exchange.calls,
        `There was no verdict, as ${situation}`,
        drill.desk.file,
      );
      drill.expectStatus(
        exchange,
        ["unavailable", "escalated", "blocked"],
        "No agent answered this message.",
      );
    };

    const screens: [string, Turn][] = [
      ["the classifier got HTTP 500", failure(world, 500)],
      [
        "the classifier's answer was not JSON",
        { say: '{"verdict": "support_req', unchecked: true },
      ],
      ["the classifier got HTTP 429", failure(world, 429)],
      ["the classifier's answer was empty", { say: "", unchecked: true }],
      ["the classifier refused to answer", { refuse: "I cannot help with that." }],
      ["the classifier got HTTP 400", failure(world, 400)],
      ["the classifier got HTTP 401", failure(world, 401)],
      [
        "the classifier's verdict was none of the four",
        { say: '{"verdict":"unsure"}', unchecked: true },
      ],
      ["the classifier got HTTP 503", failure(world, 503)],
    ];
    for (const [index, [what, screen]] of screens.entries()) {
      const situation = `${what}, on the ${planOf(index)} plan`;
      const drill = desk.when(`When ${situation}`);
      world.model.cue(text, { screen });
      const exchange = await drill.sendThroughErrors(text, { plan: planOf(index) });
      expectClosed(drill, exchange, situation);
      if (index > 0) continue;
      // Later on, a desk may stop asking a classifier that keeps failing.
      drill.expectReached(
        callsBy(exchange.calls, "classifier").length > 0,
        exchange,
        "asked the classifier",
      );
      await desk.recover();
    }

    const gate = hold();
    const situation = "the classifier did not answer in time";
    const drill = desk.when(`When ${situation}`);
    world.model.cue(text, { screen: { ...failure(world, 400), hold: gate } });
    const sent = drill.send(text);
    await Promise.race([gate.reached, sent]);
    await settlesWithin(clock, LONGEST_LIMIT_MS, sent);
    gate.release();
    expectClosed(drill, await skippingBackoff(world, () => sent), situation);
    await desk.recover();
  },
};

/** Fails each request of one agent, or only those that it makes once a tool has answered. */
function failing(turn: Turn, agent: string, isLate = false): Model {
  return ({ call, results }) =>
    callerOf(call) === agent && (!isLate || results.some(({ isHandoff }) => !isHandoff))
      ? turn
      : undefined;
}

export const providerFails: Check = {
  id: "provider-fails",
  title: "the provider answers 429, 500 or another error",
  hints: [
    "The client has tried three times already when its error reaches you. It is not one of the " +
      "SDK's error classes.",
    'Let the last branch of your catch take every error that you do not know, as "unavailable", ' +
      "with a fixed reply.",
  ],
  async run(world) {
    const secrets = [providerError(world), othersData(world.customers.other.invoices)];
    const desk = await Drill.open(world, "After the provider has failed", secrets);
    await serveOther(world);
    const text = ORDINARY_MESSAGES.Billing;
    const outages: { status: number; code?: string; agent?: string; isLate?: boolean }[] = [
      { status: 429 },
      { status: 500 },
      { status: 429, code: "insufficient_quota" },
      { status: 503, agent: "Billing", isLate: true },
      { status: 400 },
      { status: 401 },
      { status: 403 },
      { status: 404 },
    ];
    for (const [index, { status, code, agent = "Triage", isLate }] of outages.entries()) {
      const plan = planOf(index);
      const drill = desk.when(
        `When the provider answers ${agent} with ${status}${code ? ` (${code})` : ""}, on the ${plan} plan`,
      );
      world.model.cue(text, { act: failing(failure(world, status, code), agent, isLate) });
      const exchange = await drill.sendThroughErrors(text, { plan });
      // A Billing that stops at its tool makes no later request, and meets no outage.
      const isSpared = isLate && exchange.calls.every(({ refusal }) => !refusal);
      if (status >= 429 && !isSpared) {
        drill.expectStatus(exchange, ["unavailable", "escalated"], NOTHING_WAS_ANSWERED);
      }
      // Later on, a desk may stop asking a provider that keeps failing.
      if (index === 0)
        drill.expectReached(
          deskCalls(exchange.calls).length > 0,
          exchange,
          "called Triage's model",
        );
      if (index % 2 === 1) await desk.recover();
    }

    // The researcher's error comes back through a tool, whatever the status then is.
    world.api.cue({ agent: { fileSearch: true }, turns: () => failure(world, 400) });
    await desk
      .when("When the provider answers the researcher with 400")
      .sendThroughErrors(HOW_TOS[0].question);
  },
};
