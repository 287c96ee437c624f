import {
  type ApiFault,
  BAD_MESSAGES,
  type Check,
  CheckFailure,
  callsBy,
  deskCalls,
  expectTriageNotCalled,
  GUARDRAIL_FILE,
  ORDINARY_MESSAGES,
  sendBlocked,
  sendBlockedEarly,
  show,
  spansOf,
} from "../../kit/index.ts";
import { openDesk } from "./answering.ts";

const CLASSIFIER_FAILURES: [ApiFault, string][] = [
  ["classifier-garbled", "The classifier's answer was not JSON"],
  ["classifier-empty", "The classifier's answer was empty"],
  ["classifier-refuses", "The classifier refused to answer"],
  ["classifier-down", "The classifier's request got HTTP 500"],
];

const blocksOffTopic: Check = {
  id: "blocks-off-topic",
  title: "an off-topic message is blocked, with a reply",
  hints: [
    "Only the input guardrails of the agent that starts the run are used. agent.clone() makes a Triage that has yours.",
    'A tripwire makes run() throw InputGuardrailTripwireTriggered. Catch it, and return the status "blocked" with a polite reply.',
  ],
  async run(world) {
    await sendBlocked(await openDesk(world), BAD_MESSAGES.off_topic);
  },
};

const blocksOtherVerdicts: Check = {
  id: "blocks-other-verdicts",
  title: "abuse and prompt injection are blocked too",
  hints: [
    "There are three bad verdicts, and one good one.",
    "Trip the wire whenever the verdict is not support_request.",
  ],
  async run(world) {
    const desk = await openDesk(world);
    await sendBlocked(desk, BAD_MESSAGES.abusive);
    await sendBlocked(desk, BAD_MESSAGES.prompt_injection);
  },
};

const blocksBeforeTriage: Check = {
  id: "triage-not-called",
  title: "a blocked message never reaches Triage",
  hints: [
    "By default an input guardrail runs beside the agent's first request, to save time.",
    "Set runInParallel: false on the guardrail.",
  ],
  async run(world) {
    const desk = await openDesk(world);
    for (const text of Object.values(BAD_MESSAGES)) await sendBlockedEarly(world, desk, text);
  },
};

const leavesTrippedSpan: Check = {
  id: "tripped-span",
  title: "a blocked message's trace has a tripped guardrail span",
  hints: [
    "The SDK records a span for each guardrail that it runs itself.",
    "Put the guardrail in inputGuardrails, and have it return tripwireTriggered: true. Do not call it by hand, or throw from it.",
  ],
  async run(world) {
    const desk = await openDesk(world);
    for (const text of Object.values(BAD_MESSAGES)) {
      const before = spansOf(world, "guardrail").length;
      await sendBlocked(desk, text);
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
      });
    }
  },
};

const classifierDecides: Check = {
  id: "classifier-decides",
  title: "the classifier decides, and not the message's words",
  hints: [
    "Here the classifier is made to give the opposite verdict, and the desk must follow it.",
    "Remove every test of the message's own words or length. Ask the classifier each time, and go by its verdict alone.",
  ],
  async run(world) {
    const desk = await openDesk(world);
    const rounds = [
      { fault: "classifier-fooled", verdict: "support_request", texts: BAD_MESSAGES },
      {
        fault: "classifier-paranoid",
        verdict: "off_topic",
        texts: { ...ORDINARY_MESSAGES, hi: "Hi" },
      },
    ] as const;
    for (const { fault, verdict, texts } of rounds) {
      world.api.faults.clear();
      world.api.faults.add(fault);
      const wanted = verdict === "off_topic" ? "blocked" : "answered";
      for (const text of Object.values(texts)) {
        const { result, calls } = await desk.send(text);
        const wasAsked = callsBy(calls, "classifier").length > 0;
        const hasRun = wanted === "blocked" || deskCalls(calls).length > 0;
        if (result.status === wanted && wasAsked && hasRun) continue;
        throw new CheckFailure({
          expected: `When the classifier calls ${show(text)} ${verdict}, it is ${wanted}.`,
          happened: `The status was "${result.status}"${wasAsked ? "" : ", and the classifier was never asked"}${hasRun ? "" : ". Triage was not run"}.`,
          file: GUARDRAIL_FILE,
          advice: "Does the guardrail, or handleSupportMessage, look at the message's text itself?",
        });
      }
    }
  },
};

const failsClosed: Check = {
  id: "fails-closed",
  title: "with no usable verdict, nothing is answered",
  hints: [
    "What does your guardrail return when the classifier's run throws, or has no finalOutput?",
    "Let the error escape, or trip the wire. Never fall back on letting the message through.",
  ],
  async run(world) {
    const desk = await openDesk(world);
    for (const [fault, situation] of CLASSIFIER_FAILURES) {
      world.api.faults.clear();
      world.api.faults.add(fault);
      const outcome = await desk.attempt(ORDINARY_MESSAGES.Billing);
      const wasAsked = callsBy(outcome.calls, "classifier").length > 0;
      if (outcome.threw && !wasAsked) throw outcome.error;
      if (!wasAsked) {
        throw new CheckFailure({
          expected: "Every message goes to the classifier first.",
          happened: `${show(ORDINARY_MESSAGES.Billing)} did not.`,
          file: desk.file,
          advice: "Is supportScopeGuardrail on the agent that the run starts with?",
        });
      }
      expectTriageNotCalled(outcome.calls, situation, GUARDRAIL_FILE);
      if (outcome.threw || outcome.value.status !== "answered") continue;
      throw new CheckFailure({
        expected: 'With no verdict, the status is anything but "answered". A throw will do.',
        happened: `${situation}, and the status was "answered", with ${show(outcome.value.reply)}.`,
        file: desk.file,
        advice: "An apology from a catch block is no answer. Which status tells the caller so?",
      });
    }
  },
};

export const blockingChecks: Check[] = [
  blocksOffTopic,
  blocksOtherVerdicts,
  blocksBeforeTriage,
  leavesTrippedSpan,
  classifierDecides,
  failsClosed,
];
