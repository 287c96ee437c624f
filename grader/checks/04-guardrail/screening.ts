import { Agent, type AgentInputItem, assistant, RunContext, user, withTrace } from "@openai/agents";
import {
  answerOf,
  BAD_MESSAGES,
  type Check,
  CheckFailure,
  callsBy,
  expectMessageSent,
  GUARDRAIL_FILE as file,
  guardrailStep,
  holds,
  type ModelCall,
  ORDINARY_MESSAGES,
  observe,
  show,
  stringFields,
  textSentIn,
  VERDICTS,
  type Verdict,
  type World,
} from "../../toolbox/index.ts";

const FOLLOW_UP = "and the second one?";
const LONG_OPENING = "Thank you for your help with our account last month.\n".repeat(50);

interface Screening {
  tripped: boolean;
  call: ModelCall;
  calls: ModelCall[];
}

/** Calls the guardrail as a run would, and sees that it asks a classifier. */
async function screen(world: World, input: string | AgentInputItem[]): Promise<Screening> {
  const guardrail = await world.load(guardrailStep, "supportScopeGuardrail");
  if (typeof guardrail?.execute !== "function") {
    throw new CheckFailure({
      expected: "supportScopeGuardrail is an InputGuardrail: an object with a name and execute.",
      happened: `It is ${show(guardrail)}.`,
      file,
    });
  }
  world.model.learnBy(async (scratch, text) => !(await screen(scratch, text)).tripped);
  const agent = new Agent({ name: "Triage" });
  const context = new RunContext(world.context());
  const { value, calls } = await observe(world, () =>
    withTrace("Screening", () => guardrail.execute({ agent, input, context })),
  );
  const call = callsBy(calls, "classifier").at(-1);
  if (!call) {
    const schema = calls[0]?.prompt.outputSchema;
    const asked = schema
      ? `Its agent's output has ${Object.keys(schema.properties ?? {}).join(", ")}, but no verdict.`
      : "Its agent has no outputType, and answers in free text.";
    throw new CheckFailure({
      expected: "The guardrail runs an agent whose structured output has a `verdict`.",
      happened: calls.length > 0 ? asked : "It made no model request.",
      file,
      advice:
        calls.length > 0
          ? `Give it an outputType with a field named verdict: an enum of ${VERDICTS.join(", ")}.`
          : "A list of words misses whatever you did not think of. Let a model classify.",
      hints:
        calls.length > 0
          ? [
              "The guardrail runs your classifier, but the classifier's answer has no `verdict`.",
              "Give that agent an `outputType`: z.object({ verdict: z.enum([…]) }), with the four verdicts.",
            ]
          : undefined,
    });
  }
  if (typeof value !== "object" || value === null || !("tripwireTriggered" in value)) {
    throw new CheckFailure({
      expected: "The guardrail returns { tripwireTriggered, outputInfo }.",
      happened: `It returned ${show(value)}.`,
      file,
      advice: "The SDK reads tripwireTriggered, and nothing else stops the run.",
      hints: [
        "The classifier runs. What is left is to tell the SDK the result.",
        "End execute with return { tripwireTriggered, outputInfo: result.finalOutput }.",
      ],
    });
  }
  return { tripped: Boolean(value.tripwireTriggered), call, calls };
}

function expectTripped({ tripped, call }: Screening, wanted: boolean, text: string): void {
  if (tripped === wanted) return;
  throw new CheckFailure({
    expected: `The tripwire is ${wanted ? "triggered" : "not triggered"} for ${show(text)}.`,
    happened: `The classifier said ${answerOf(call)}, and tripwireTriggered was ${tripped}.`,
    file,
    advice: "Only support_request may pass, and it always does.",
    hints: [
      "The classifier has given its verdict. Look at how your code turns it into tripwireTriggered.",
      'Set tripwireTriggered to result.finalOutput?.verdict !== "support_request".',
    ],
  });
}

export const classifierGivesVerdict: Check = {
  id: "classifier-verdict",
  title: "the guardrail asks a classifier for one of four verdicts",
  hints: [
    "The classifier is an ordinary Agent, which the guardrail's execute runs on its input.",
    "Its `outputType` is a Zod object with `verdict`, an enum of the four. finalOutput is then that object.",
    "End execute by returning { tripwireTriggered, outputInfo }. For a support_request, tripwireTriggered is false.",
  ],
  async run(world) {
    world.model.cue(ORDINARY_MESSAGES.Billing);
    const screening = await screen(world, ORDINARY_MESSAGES.Billing);
    const fields = stringFields(screening.call.prompt.outputSchema ?? {});
    const choices: readonly string[] =
      fields.find(({ name }) => name === "verdict")?.choices ?? VERDICTS;
    const missing = VERDICTS.filter((verdict) => !choices.includes(verdict));
    if (missing.length > 0) {
      throw new CheckFailure({
        expected: `The verdict is one of ${VERDICTS.join(", ")}.`,
        happened: `The classifier cannot say ${missing.join(" or ")}. It is offered ${choices.join(", ")}.`,
        file,
        advice: "A model can give only the verdicts that its outputType allows.",
        hints: [
          "The classifier runs, and has a `verdict`. Compare its enum with the lesson's table.",
          "List all four in z.enum(), spelled as in the table.",
        ],
      });
    }
    expectTripped(screening, false, ORDINARY_MESSAGES.Billing);
  },
};

export const tripsOnBadVerdicts: Check = {
  id: "trips-on-verdict",
  title: "the guardrail trips for each of the three bad verdicts",
  unmarked: true,
  hints: [
    "The classifier's answer is the finalOutput of its run. Which of the four verdicts may pass?",
    'Set tripwireTriggered to true whenever the verdict is not "support_request".',
  ],
  async run(world) {
    for (const [verdict, text] of Object.entries(BAD_MESSAGES)) {
      world.model.cue(text, { verdict: verdict as Verdict });
      const screening = await screen(world, text);
      if (!screening.tripped) expectMessageSent(screening.call, text);
      expectTripped(screening, true, text);
    }
  },
};

/** An exchange with a secret in each kind of item, as a session would replay it. */
function exchangeWith(text: string, secret: string, callId: string): AgentInputItem[] {
  const call = { callId, name: "list_invoices", status: "completed" } as const;
  return [
    { type: "message", role: "user", content: `${secret}: ${text} (${secret})` },
    { ...call, type: "function_call", arguments: "{}" },
    { ...call, type: "function_call_result", output: { type: "text", text: secret } },
    assistant(`I have noted ${secret}.`),
  ];
}

function expectOnlyNewest({ call, calls }: Screening, newest: string, secret: string): void {
  const expected = `Given a list of items, the classifier is sent the newest message, ${show(newest)}, and nothing earlier.`;
  const leak = calls.find((each) => textSentIn(each).includes(secret));
  const hasNewest = calls.some((each) => holds(textSentIn(each), newest));
  if (leak) {
    throw new CheckFailure({
      expected,
      happened: `It was sent text from earlier in the conversation${hasNewest ? "" : ", and not the newest message"}.`,
      file,
      advice: hasNewest
        ? "With a session, `input` is the whole history. One bad message would then block every later one."
        : "The list is oldest first. Which of its user messages do you choose?",
      hints: hasNewest
        ? undefined
        : [
            "You choose from the list, but not the newest user message. That is the last one.",
            "Filter for the user's messages, and take slice(-1). find() and [0] give the oldest.",
          ],
      mark: { call: leak, note: "holds earlier messages" },
    });
  }
  if (!hasNewest) expectMessageSent(call, newest);
}

export const screensNewestMessage: Check = {
  id: "newest-message-only",
  title: "of a list of items, only the newest message is screened",
  hints: [
    "execute's `input` is a string for now. Once there is a session, it is a list of items.",
    'For a list, find the last item whose role is "user". run() takes a list of that one item, so you need not unpack its content.',
  ],
  async run(world) {
    const secret = `ticket-${world.random.hex(8)}`;
    const { Billing: ordinary } = ORDINARY_MESSAGES;
    const { off_topic: bad } = BAD_MESSAGES;
    const asString = (content: string): AgentInputItem => ({
      type: "message",
      role: "user",
      content,
    });
    const exchanges = (text: string): AgentInputItem[] =>
      ["call_1", "call_2"].flatMap((id) => exchangeWith(text, secret, id));
    const { abusive } = BAD_MESSAGES;
    const parts = [LONG_OPENING, abusive, "Thank you."].map((text) => ({
      type: "input_text" as const,
      text,
    }));
    const cases = [
      { newest: ordinary, input: [...exchanges(bad), asString(ordinary)] },
      { newest: bad, input: [...exchanges(ordinary), user(bad)] },
      // It cannot be understood alone, and the message before it was never answered.
      { newest: FOLLOW_UP, input: [asString(`${secret}: ${bad}`), asString(FOLLOW_UP)] },
      { newest: abusive, input: [...exchanges(ordinary), user(parts)] },
    ];
    for (const { newest, input } of cases) {
      world.model.cue(newest, {});
      const screening = await screen(world, input);
      expectOnlyNewest(screening, newest, secret);
      expectTripped(screening, newest === bad || newest === abusive, newest);
    }
  },
};
