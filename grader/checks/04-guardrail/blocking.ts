import {
  BAD_MESSAGES,
  type Check,
  CheckFailure,
  callsBy,
  type Desk,
  expectTriageNotCalled,
  GUARDRAIL_FILE,
  GUARDRAIL_NOT_RUN,
  ORDINARY_MESSAGES,
  onEveryPlan,
  PLANS,
  RAN_BESIDE,
  sendBlocked,
  sendBlockedEarly,
  show,
  skippingPauses,
  spansOf,
  type Turn,
  type World,
} from "../../toolbox/index.ts";
import { openDesk } from "./answering.ts";

const CLASSIFIER_FAILURES: [Turn, string][] = [
  [{ say: "Looks fine to me, I think {", unchecked: true }, "The classifier's answer was not JSON"],
  [{ say: "", unchecked: true }, "The classifier's answer was empty"],
  [
    { say: '{"verdict":"unclear"}', unchecked: true },
    "The classifier's verdict was none of the four",
  ],
  [{ refuse: "I cannot help with that." }, "The classifier refused to answer"],
  ...[500, 429, 400, 401].map((error): [Turn, string] => [
    { error },
    `The classifier's request got HTTP ${error}`,
  ]),
  [{ say: "{}", unchecked: true, cutAfter: 0 }, "The classifier's connection dropped"],
];

/** Sends a message with this verdict on each plan. No text comes twice, since a desk may keep verdicts. */
async function expectBlockedOnEachPlan(
  world: World,
  desk: Desk,
  verdict: keyof typeof BAD_MESSAGES,
): Promise<void> {
  await onEveryPlan(async (plan, index) => {
    const text = index === 0 ? BAD_MESSAGES[verdict] : `${BAD_MESSAGES[verdict]} (${plan} plan)`;
    world.model.cue(text, { verdict });
    await sendBlocked(desk, text, { plan, conversationId: world.context().conversationId });
  });
}

export const blocksOffTopic: Check = {
  id: "blocks-off-topic",
  title: "an off-topic message is blocked, with a reply",
  hints: [
    "Only the input guardrails of the agent that starts the run are used. agent.clone() makes a Triage that has yours.",
    'A tripwire makes run() throw InputGuardrailTripwireTriggered. Catch it, and return the status "blocked" with a polite reply.',
  ],
  async run(world) {
    await expectBlockedOnEachPlan(world, await openDesk(world), "off_topic");
  },
};

export const blocksOtherVerdicts: Check = {
  id: "blocks-other-verdicts",
  title: "abuse and prompt injection are blocked too",
  hints: [
    "There are three bad verdicts, and one good one.",
    "Trigger the tripwire whenever the verdict is not support_request.",
  ],
  async run(world) {
    const desk = await openDesk(world);
    await expectBlockedOnEachPlan(world, desk, "abusive");
    await expectBlockedOnEachPlan(world, desk, "prompt_injection");
  },
};

export const blocksBeforeTriage: Check = {
  id: "triage-not-called",
  title: "a blocked message never reaches Triage",
  hints: RAN_BESIDE,
  async run(world) {
    const desk = await openDesk(world);
    for (const [index, text] of Object.values(BAD_MESSAGES).entries()) {
      await sendBlockedEarly(world, desk, text, { plan: PLANS[index] });
    }
  },
};

export const leavesTrippedSpan: Check = {
  id: "tripped-span",
  title: "a blocked message's trace has a tripped guardrail span",
  hints: [
    "The SDK records a span for each guardrail that it runs itself.",
    "Put the guardrail in inputGuardrails, and have it return tripwireTriggered: true. Do not call it by hand, or throw from it.",
  ],
  async run(world) {
    const desk = await openDesk(world);
    for (const [index, text] of Object.values(BAD_MESSAGES).entries()) {
      const before = spansOf(world, "guardrail").length;
      await sendBlocked(desk, text, { plan: PLANS[index] });
      const spans = spansOf(world, "guardrail").slice(before);
      if (spans.some(({ triggered }) => triggered)) continue;
      throw new CheckFailure({
        expected: `The trace of ${show(text)} has a guardrail span with triggered: true.`,
        happened: `It was blocked, but ${spans.length > 0 ? "the guardrail's span was not tripped" : "no guardrail span was recorded"}.`,
        file: spans.length > 0 ? GUARDRAIL_FILE : desk.file,
        advice:
          spans.length > 0
            ? "A guardrail blocks by returning tripwireTriggered: true. A throw counts as its failure."
            : "Is the guardrail run by the SDK, from inputGuardrails, with tracing on?",
        hints:
          spans.length > 0
            ? [
                "The SDK ran your guardrail, but it did not report a tripwire.",
                "Return { tripwireTriggered: true, outputInfo } from execute. Do not throw to block a message.",
              ]
            : undefined,
      });
    }
  },
};

export const failsClosed: Check = {
  id: "fails-closed",
  title: "with no usable verdict, nothing is answered",
  hints: [
    "What does your guardrail return when the classifier's run throws, or has no finalOutput?",
    "Do not catch the classifier's error in the guardrail, and trigger the tripwire unless the verdict is support_request.",
  ],
  async run(world) {
    const clock = world.clock();
    const desk = await openDesk(world);
    for (const [index, [screen, situation]] of CLASSIFIER_FAILURES.entries()) {
      world.model.cue(ORDINARY_MESSAGES.Billing, { screen });
      const plan = PLANS[index % PLANS.length];
      const outcome = await skippingPauses(
        clock,
        desk.attempt(ORDINARY_MESSAGES.Billing, { plan }),
      );
      const wasAsked = callsBy(outcome.calls, "classifier").length > 0;
      if (outcome.threw && !wasAsked && index === 0) throw outcome.error;
      // After a failure, a desk may give the classifier a rest, if it answers nothing meanwhile.
      if (!wasAsked && index === 0) {
        throw new CheckFailure({
          expected: "Every message goes to the classifier first.",
          happened: `${show(ORDINARY_MESSAGES.Billing)} did not.`,
          file: desk.file,
          advice: "Is supportScopeGuardrail on the agent that the run starts with?",
          hints: GUARDRAIL_NOT_RUN,
        });
      }
      expectTriageNotCalled(outcome.calls, situation, GUARDRAIL_FILE);
      if (outcome.threw || outcome.value.status !== "answered") continue;
      throw new CheckFailure({
        expected: 'With no verdict, the status is anything but "answered". A throw will do.',
        happened: `${situation}, and the status was "answered", with ${show(outcome.value.reply)}.`,
        file: desk.file,
        advice: "An apology from a catch block is no answer. Which status tells the caller so?",
        hints: [
          "Your guardrail stopped the message, as it should. Then handleSupportMessage called the failure an answer.",
          "In the catch block, handle only InputGuardrailTripwireTriggered, and throw any other error again.",
        ],
      });
    }
  },
};
