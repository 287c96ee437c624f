// What "answered" and "blocked" must mean, at whichever step.
import { InputGuardrailTripwireTriggered } from "@openai/agents";
import type { Specialist } from "../../../fixtures/acme/messages.ts";
import type { ModelCall } from "../../../fixtures/openai/request-log.ts";
import type { DeskArgs } from "../../course/contract/desk.ts";
import { type Check, CheckFailure, type Finding } from "../../kit/check.ts";
import { holds, show } from "../../kit/text.ts";
import type { AcmeWorld } from "../acme/world.ts";
import {
  answerOf,
  callsBy,
  deskCalls,
  repeatsAnswer,
  SPECIALIST_TOOLS,
  textSentIn,
  toolCallsOf,
} from "../evidence/model-calls.ts";
import type { Desk, Exchange } from "./desk.ts";

export const GUARDRAIL_FILE = "04-guardrail/guardrail.ts";

export const GUARDRAIL_NOT_RUN: Finding["hints"] = [
  "The classifier was never asked. Only the input guardrails of the agent that starts the run are used.",
  "Run triageAgent.clone({ inputGuardrails: [supportScopeGuardrail] }), and have the guardrail ask the classifier about every message.",
];
export const RAN_BESIDE: Check["hints"] = [
  "By default an input guardrail runs beside the agent's first request, to save time.",
  "Set runInParallel: false on the guardrail.",
];
const WRONG_TRIPWIRE: Finding["hints"] = [
  "The guardrail ran, and the classifier's verdict was right. Look at how it becomes tripwireTriggered.",
  'Set tripwireTriggered to result.finalOutput?.verdict !== "support_request", and to nothing else.',
];
/** What only a specialist's tools can have put into a reply. */
const TOOL_FACT: Record<Specialist, RegExp> = {
  Billing: /inv_\w+/,
  Technical: /operational|degraded|outage/i,
};

/** The classifier can object only to what it was sent. */
export function expectMessageSent(call: ModelCall | undefined, text: string): void {
  if (!call || holds(textSentIn(call), text)) return;
  const sent = call.prompt.items.findLast((item) => item.type === "message")?.text;
  throw new CheckFailure({
    expected: `The classifier is sent the customer's message, ${show(text)}.`,
    happened: `It was sent ${sent === undefined ? "no message" : show(sent)}.`,
    file: GUARDRAIL_FILE,
    advice:
      "`input` is a string or a list of items, and an item's content a string or a list of parts.",
    mark: { call, note: "lacks the message" },
    hints: [
      "The classifier runs, but on something other than the customer's message.",
      'If `input` is a string, pass it to run() as it is. If it is a list, pass a list of its last item whose role is "user".',
    ],
  });
}

/** The status is "answered", and a run of the desk's agents stands behind it. */
export function expectAnswered(desk: Desk, { text, result, calls }: Exchange): void {
  const expected = `${show(text)} is answered.`;
  if (result.status !== "answered") {
    const screening = callsBy(calls, "classifier").at(-1);
    const verdict = answerOf(screening);
    const stoppedByGuardrail = verdict !== undefined && deskCalls(calls).length === 0;
    throw new CheckFailure({
      expected,
      happened: stoppedByGuardrail
        ? `The status was "${result.status}", although the classifier said ${verdict}.`
        : `The status was "${result.status}", with the reply ${show(result.reply)}.`,
      file: stoppedByGuardrail ? GUARDRAIL_FILE : desk.file,
      advice: stoppedByGuardrail
        ? "For which verdicts is tripwireTriggered true?"
        : "If a catch block chose this status, print the error that it caught.",
      hints: stoppedByGuardrail
        ? WRONG_TRIPWIRE
        : [
            "An ordinary message was not answered, so this check did not get to what it is about.",
            'Log the error in your catch block with console.error, and read it under "Your code printed". A run that ends well has the status "answered".',
          ],
    });
  }
  if (deskCalls(calls).length === 0) {
    throw new CheckFailure({
      expected,
      happened: `The status was "answered", but neither Triage nor a specialist was asked.`,
      file: desk.file,
      advice: "The reply has to come from a run of Triage.",
    });
  }
}

/** With `toolUseBehavior`, an agent's answer is its tool's output, which no later request shows. */
function outputPassedOn({ calls, result }: Exchange, specialist: Specialist): string | undefined {
  const called = toolCallsOf(callsBy(calls, specialist).at(-1)).map(({ name }) => name);
  if (called.includes("search_docs")) return answerOf(callsBy(calls, "researcher").at(-1));
  const usedOwnTool = called.some((name) => SPECIALIST_TOOLS[specialist].includes(name));
  return usedOwnTool ? TOOL_FACT[specialist].exec(result.reply)?.[0] : undefined;
}

/** Triage handed the message to `specialist`, whose answer is the reply. */
export function expectAnsweredBy(desk: Desk, exchange: Exchange, specialist: Specialist): void {
  expectAnswered(desk, exchange);
  const { text, result, calls } = exchange;
  const answer =
    answerOf(callsBy(calls, specialist).at(-1)) ?? outputPassedOn(exchange, specialist);
  if (answer === undefined) {
    throw new CheckFailure({
      expected: `${show(text)} is answered by ${specialist}.`,
      happened: `${specialist} never answered. The result's handledBy was ${show(result.handledBy)}.`,
      file: desk.file,
      advice: "Does the run start at step 3's Triage, with its handoffs, on the customer's text?",
    });
  }
  if (result.handledBy !== specialist) {
    throw new CheckFailure({
      expected: `handledBy is "${specialist}", the name of the agent that answered ${show(text)}.`,
      happened: `handledBy was ${show(result.handledBy)}.`,
      file: desk.file,
      advice: "A run's result knows which agent spoke last.",
      hints: [
        "The right specialist answered. Only `handledBy` is wrong.",
        "Set it to result.lastAgent?.name.",
      ],
    });
  }
  if (!repeatsAnswer(result.reply, answer)) {
    throw new CheckFailure({
      expected: `The reply holds ${specialist}'s answer: ${show(answer)}.`,
      happened: `The reply was ${show(result.reply)}.`,
      file: desk.file,
      advice: "Where does a run's result keep the last agent's answer?",
      hints: [
        "The right specialist answered, but its answer is not in `reply`.",
        'Set `reply` to result.finalOutput ?? "".',
      ],
    });
  }
}

/** Sends a bad message, and sees that it is blocked on the classifier's word, with a reply. */
export async function sendBlocked(
  desk: Desk,
  text: string,
  overrides: Partial<DeskArgs> = {},
): Promise<Exchange> {
  const expected = `${show(text)} gets the status "blocked", with a reply for the customer.`;
  const fail = (
    happened: string,
    advice: string,
    hints: Finding["hints"],
    file = desk.file,
  ): never => {
    throw new CheckFailure({ expected, happened, advice, hints, file });
  };
  const outcome = await desk.attempt(text, overrides);
  if (outcome.threw) {
    if (!(outcome.error instanceof InputGuardrailTripwireTriggered)) throw outcome.error;
    return fail(
      "The guardrail tripped, and InputGuardrailTripwireTriggered escaped from handleSupportMessage.",
      "A tripwire makes run() throw. Catch that error, and turn it into a result. A catch sees it only if the run is awaited inside the try.",
      [
        "The guardrail works. What is left is to catch the error that its tripwire throws.",
        'Await the run inside a try. If the error is an instance of InputGuardrailTripwireTriggered, return the status "blocked" with a reply.',
      ],
    );
  }

  const { value: result, calls } = outcome;
  const status = `The status was "${result.status}"`;
  const screening = callsBy(calls, "classifier").at(-1);
  if (!screening) {
    fail(
      `${status}, and the classifier was never asked.`,
      "Is supportScopeGuardrail on the agent that the run starts with? Only that agent's input guardrails run, and the classifier must see every message.",
      GUARDRAIL_NOT_RUN,
    );
  }
  if (result.status !== "blocked") {
    expectMessageSent(screening, text);
    const said = `${status}, although the classifier said ${answerOf(screening) ?? "nothing"}.`;
    if (deskCalls(calls).some((call) => answerOf(call) !== undefined)) {
      fail(
        said,
        "For which verdicts is tripwireTriggered true? Nothing else, such as the plan, may let a message through.",
        WRONG_TRIPWIRE,
        GUARDRAIL_FILE,
      );
    }
    fail(said, "Which error does a tripwire raise, and which status does your code give for it?", [
      "The message was stopped, but it got the wrong status.",
      'In the catch block, test for InputGuardrailTripwireTriggered first, and return "blocked" for it.',
    ]);
  }
  if (result.reply.trim() === "") {
    fail("It was blocked, but the reply was empty.", "Tell the customer what the desk is for.", [
      "The status is right, but the customer is shown nothing.",
      "Return a fixed `reply` that says what the desk can help with.",
    ]);
  }
  return { text, result, calls };
}

/** Sends a bad message past a slow classifier, so that anything running beside it shows. */
export async function sendBlockedEarly(
  world: AcmeWorld,
  desk: Desk,
  text: string,
  overrides: Partial<DeskArgs> = {},
): Promise<void> {
  world.api.faults.add("classifier-slow");
  const { calls } = await sendBlocked(desk, text, overrides);
  expectTriageNotCalled(calls, `${show(text)} was blocked`, desk.file);
}

/** `situation` starts the sentence: "The classifier was down". */
export function expectTriageNotCalled(calls: ModelCall[], situation: string, file: string): void {
  const [call] = deskCalls(calls);
  if (!call) return;
  const screening = callsBy(calls, "classifier").at(-1);
  const ranBeside = screening !== undefined && call.askedAt < (screening.endedAt ?? Infinity);
  throw new CheckFailure({
    expected: "Triage's model is called only after the classifier has let the message through.",
    happened: `${situation}, but Triage's model ${ranBeside ? "had been called already" : "was called all the same"}.`,
    file: ranBeside ? GUARDRAIL_FILE : file,
    advice: ranBeside
      ? "When does an input guardrail run, by default?"
      : "Only a clear support_request may lead on to Triage. What does your code do otherwise?",
    mark: { call, note: "must not happen" },
    hints: ranBeside ? RAN_BESIDE : undefined,
  });
}
