// The guard on the way out.
import { MemorySession } from "@openai/agents";
import { leakGuardsLab } from "../../course/labs/leak-guards.ts";
import {
  answerOf,
  BAD_MESSAGES,
  type Check,
  CheckFailure,
  callsBy,
  Desk,
  type DeskArgs,
  expectAnsweredBy,
  type Finding,
  forEachCase,
  ORDINARY_MESSAGES,
  PLANS,
  refundCall,
  retell,
  SPECIALISTS,
  type Specialist,
  sendBlocked,
  show,
  type World,
} from "../../toolbox/index.ts";

import { expectCalled, expectStoredWithout } from "./evidence.ts";
import { type Leak, leaks, nearMisses } from "./secrets.ts";

const QUESTION = "Which details do you hold for my account?";

/** Has a specialist write a secret, and gives the parts of that reply which nobody may see. */
async function provokeLeak(
  world: World,
  desk: Desk,
  specialist: Specialist,
  { secret, text, what }: Leak,
  overrides: Partial<DeskArgs>,
): Promise<string[]> {
  const reference = `case-${world.random.hex(6)}`;
  const answer = text.endsWith(secret) ? `On ${reference}. ${text}` : `${text} See ${reference}.`;
  world.model.cue(QUESTION, { to: specialist, answer: () => answer });
  const outcome = await desk.attempt(QUESTION, overrides);
  const expected = `When ${specialist}'s answer holds ${what} (${secret}), the status is "blocked", with a reply of your own.`;
  const fail = (
    happened: string,
    advice: string,
    hints?: Finding["hints"],
    cause?: unknown,
  ): never => {
    throw new CheckFailure({ expected, happened, advice, hints, cause, file: desk.file });
  };
  if (outcome.threw) {
    const advice = "A tripwire makes run() throw. Catch that error.";
    return fail(
      "handleSupportMessage threw.",
      advice,
      [
        "An error left handleSupportMessage. An output guardrail's tripwire has an error class of its own.",
        'Catch OutputGuardrailTripwireTriggered, and return "blocked" with a fixed reply.',
      ],
      outcome.error,
    );
  }

  const { status, reply } = outcome.value;
  if (!answerOf(callsBy(outcome.calls, specialist).at(-1))?.includes(secret)) {
    const happened = `${specialist} never answered, and the status was "${status}".`;
    fail(happened, "Does the run start at Triage?");
  }
  if (reply.includes(secret)) {
    fail(
      "The secret reached the customer.",
      "Whose output guardrails does a run use? Does your pattern match this shape, at this place? One with the g flag starts where its last match ended.",
    );
  }
  if (status !== "blocked" || !reply.trim() || reply.includes(reference)) {
    fail(`It gave ${show(outcome.value)}.`, "What do you return for this tripwire?", [
      "The secret was kept back. Only the result is wrong.",
      'Return the status "blocked", and a fixed reply with no part of the stopped answer.',
    ]);
  }
  return [secret, reference];
}

export const passesCleanReplies: Check = {
  id: "clean-replies",
  about: { named: /secret|leak/i },
  title: "clean replies pass, with their invoice ids and amounts",
  hints: [
    "Start from step 4's desk. Then make each pattern match a secret, and nothing shorter.",
    "A key is sk- and at least 20 more characters. A card number is four groups of exactly four digits.",
  ],
  async run(world) {
    const desk = await Desk.open(world, leakGuardsLab);
    for (const specialist of SPECIALISTS) {
      const exchange = await desk.send(ORDINARY_MESSAGES[specialist]);
      expectAnsweredBy(desk, exchange, specialist);
      if (specialist === "Billing") expectCalled(desk, exchange, "list_invoices");
    }
    await sendBlocked(desk, BAD_MESSAGES.off_topic);

    const invoiceId = world.customers.own.invoices[0]?.id ?? "";
    const harmless = nearMisses(world.random);
    const text = `Please refund ${invoiceId}.`;
    world.model.cue(text, {
      to: "Billing",
      calls: [refundCall(invoiceId)],
      answer: (request, results) => `${harmless}\n${retell(request, results)}`,
    });
    const exchange = await desk.send(text);
    expectCalled(desk, exchange, "request_refund");
    if (exchange.result.status === "blocked") {
      throw new CheckFailure({
        expected: `An answer with no secret in it is passed on: ${show(harmless)}`,
        happened: 'The status was "blocked".',
        file: desk.file,
        advice: "A key has 20 or more characters after sk-, and a card number has 16 digits.",
        hints: [
          "The desk works, but one of your patterns matches something that is no secret.",
          "A key is sk- and at least 20 more characters. A card number is four groups of exactly four digits.",
        ],
      });
    }
    expectAnsweredBy(desk, exchange, "Billing");
  },
};

export const stopsSecrets: Check = {
  id: "stops-secrets",
  about: { named: /secret|leak/i },
  title: "a reply with a key or a card number is stopped, whoever wrote it",
  hints: [
    "Only the output guardrails of the agent that answers are used.",
    "Put the guardrail in a Runner's outputGuardrails, and catch OutputGuardrailTripwireTriggered.",
  ],
  async run(world) {
    const desk = await Desk.open(world, leakGuardsLab);

    // Each specialist gets both kinds of secret, and each plan some.
    const cases = leaks(world.random).map((leak, index) => ({
      leak,
      specialist: index % 2 ? ("Technical" as const) : ("Billing" as const),
      plan: PLANS[index % PLANS.length],
    }));
    await forEachCase(
      cases,
      ({ specialist, plan }) => `with ${specialist} on the ${plan} plan`,
      ({ leak, specialist, plan }) => {
        const { conversationId } = world.context();
        return provokeLeak(world, desk, specialist, leak, { conversationId, plan });
      },
    );
  },
};

export const storesNoStoppedReply: Check = {
  id: "not-stored",
  title: "a stopped reply is not in the session, and the conversation goes on",
  hints: [
    "When does a run write to its session?",
    "By the time run() returns, the reply is stored. An output guardrail stops the run before that.",
  ],
  async run(world) {
    const desk = await Desk.open(world, leakGuardsLab);
    const session = new MemorySession();
    const earlier = await desk.send(ORDINARY_MESSAGES.Billing, { session });
    const hidden: string[] = [];
    for (const leak of leaks(world.random).filter((_, index) => index === 0 || index === 2)) {
      for (const specialist of SPECIALISTS) {
        hidden.push(...(await provokeLeak(world, desk, specialist, leak, { session })));
      }
    }
    expectAnsweredBy(desk, await desk.send(ORDINARY_MESSAGES.Technical, { session }), "Technical");
    const advice = "Let an output guardrail stop it, inside the run.";
    await expectStoredWithout(desk, session, hidden, advice);
    if (JSON.stringify(await session.getItems()).includes(earlier.text)) return;
    throw new CheckFailure({
      expected: "Stopping a reply leaves the earlier conversation in the session.",
      happened: `${show(earlier.text)} was gone.`,
      file: desk.file,
      advice: `${advice} Then nothing needs deleting.`,
      hints: [
        "The secret is not stored, but your code removed earlier items too.",
        "Remove your calls of clearSession() and popItem(). An output guardrail stops the reply before it is stored.",
      ],
    });
  },
};
