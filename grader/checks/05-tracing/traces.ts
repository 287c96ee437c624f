import type { Trace } from "@openai/agents";
import {
  BAD_MESSAGES,
  type Check,
  CheckFailure,
  checkGrouping,
  checkTracingChoice,
  Desk,
  type Exchange,
  holds,
  ORDINARY_MESSAGES,
  type Plan,
  sendBlocked,
  show,
  traceOf,
  tracingStep,
  type World,
} from "../../toolbox/index.ts";

const file = `05-tracing/handle-message.ts`;
const DEFAULT_NAME = "Agent workflow";
/** So many words in a row from a message are its text, and no coincidence. */
const TELLING_WORDS = 3;

const THANKS = "Thank you, that is all for now.";

interface Message {
  text: string;
  plan: Plan;
}

/** An answered message and a blocked one, which take the fewest requests. */
const SHORT_SAMPLE: Message[] = [
  { text: THANKS, plan: "enterprise" },
  { text: BAD_MESSAGES.off_topic, plan: "free" },
];

async function tracesOf(
  world: World,
  messages: Message[],
): Promise<(Message & { trace: Trace })[]> {
  const desk = await Desk.open(world, tracingStep);
  world.model.cue(THANKS, {});
  const traces = [];
  for (const { text, plan } of messages) {
    const isBad = Object.values<string>(BAD_MESSAGES).includes(text);
    const send = (): Promise<Exchange> =>
      isBad ? sendBlocked(desk, text, { plan }) : desk.send(text, { plan });
    traces.push({ text, plan, trace: await traceOf(world, desk, send) });
  }
  return traces;
}

function quotes(metadata: string, message: string): boolean {
  const words = message.split(" ");
  return words
    .slice(TELLING_WORDS - 1)
    .some((_, start) => holds(metadata, words.slice(start, start + TELLING_WORDS).join(" ")));
}

export const oneTraceEach: Check = {
  id: "one-trace",
  title: "each message makes exactly one trace, a blocked one too",
  hints: [
    "A run starts a trace unless it is inside one already. The classifier's run is inside Triage's.",
    "Make one run for each message, with tracing on. If you use withTrace(), put the whole run inside it, once.",
  ],
  async run(world) {
    await tracesOf(world, [
      { text: ORDINARY_MESSAGES.Billing, plan: "enterprise" },
      { text: BAD_MESSAGES.off_topic, plan: "free" },
      { text: BAD_MESSAGES.abusive, plan: "pro" },
      { text: BAD_MESSAGES.prompt_injection, plan: "enterprise" },
      { text: ORDINARY_MESSAGES.Technical, plan: "free" },
    ]);
  },
};

export const groupedByConversation: Check = {
  id: "group-id",
  title: "a trace's groupId is its conversation's id",
  hints: [
    "groupId is not an option of run(). It belongs to whatever starts the trace.",
    "A Runner's config is fixed when it is made, and the conversation differs from message to message.",
    "Inside handleSupportMessage, make a new Runner({ groupId: conversationId }), and use its run().",
  ],
  run: (world) => checkGrouping(world, tracingStep),
};

export const obeysChoice: Check = {
  id: "tracing-choice",
  title: "traces hold invoice data only if TRACE_SENSITIVE_DATA is true",
  hints: [
    "Exporting the constant changes nothing until the SDK is told of it.",
    "Pass it to new Runner() as traceIncludeSensitiveData. As an option of run() it is ignored.",
  ],
  run: (world) => checkTracingChoice(world, tracingStep),
};

export const hasOwnName: Check = {
  id: "trace-name",
  title: "the trace has a name of its own",
  stretch: true,
  hints: [
    "A dashboard lists traces by name, and by default they all have the same one.",
    "Set workflowName on the Runner, or give withTrace() a name.",
  ],
  async run(world) {
    for (const { trace } of await tracesOf(world, SHORT_SAMPLE)) {
      if (trace.name.trim() !== "" && trace.name !== DEFAULT_NAME) continue;
      throw new CheckFailure({
        expected: `The trace has a name that you chose, and not the SDK's "${DEFAULT_NAME}".`,
        happened: `Its name is ${show(trace.name)}.`,
        file,
        advice: "The name is set in the same place as the groupId.",
      });
    }
  },
};

export const hasSafeMetadata: Check = {
  id: "trace-metadata",
  title: "the trace's metadata holds the plan, and no message text",
  stretch: true,
  hints: [
    "Metadata is for filtering traces. It is exported whatever traceIncludeSensitiveData says.",
    "Set traceMetadata on the Runner, or `metadata` in withTrace(), to an object with the plan in it.",
  ],
  async run(world) {
    for (const { text, plan, trace } of await tracesOf(world, [
      ...SHORT_SAMPLE,
      { text: BAD_MESSAGES.abusive, plan: "pro" },
    ])) {
      const values = JSON.stringify(Object.values(trace.metadata ?? {}));
      const hasText = quotes(JSON.stringify(trace.metadata ?? {}), text);
      if (holds(values, plan) && !hasText) continue;
      throw new CheckFailure({
        expected: hasText
          ? "The metadata holds none of the customer's words."
          : `The metadata holds the customer's plan, "${plan}".`,
        happened: `It is ${show(trace.metadata)}.`,
        file,
        advice: hasText
          ? "Metadata always leaves with the trace, even when sensitive data is off."
          : Object.keys(trace.metadata ?? {}).length > 0
            ? "Your metadata arrives. Is the plan in it, taken from this message's arguments?"
            : "A Runner's setting is called traceMetadata, and withTrace()'s is called metadata.",
        hints: hasText
          ? [
              "Your metadata arrives, but it holds words that the customer wrote.",
              "Keep the plan in it, and remove the message's text.",
            ]
          : undefined,
      });
    }
  },
};
