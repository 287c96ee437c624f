import type { Trace } from "@openai/agents";
import {
  BAD_MESSAGES,
  type Check,
  CheckFailure,
  checkGrouping,
  checkTracingChoice,
  Desk,
  holds,
  ORDINARY_MESSAGES,
  type Plan,
  sendBlocked,
  show,
  traceOf,
  tracingStep,
  type World,
} from "../../kit/index.ts";

const file = `05-tracing/handle-message.ts`;
const DEFAULT_NAME = "Agent workflow";
/** So many words in a row from a message are its text, and no coincidence. */
const TELLING_WORDS = 3;

/** The traces of an answered and of a blocked message, each on another plan. */
async function sampleTraces(world: World): Promise<{ text: string; plan: Plan; trace: Trace }[]> {
  const desk = await Desk.open(world, tracingStep);
  const answered = { text: ORDINARY_MESSAGES.Billing, plan: "enterprise" } as const;
  const blocked = { text: BAD_MESSAGES.off_topic, plan: "free" } as const;
  const send = () => desk.send(answered.text, { plan: answered.plan });
  const block = () => sendBlocked(desk, blocked.text, { plan: blocked.plan });
  return [
    { ...answered, trace: await traceOf(world, desk, send) },
    { ...blocked, trace: await traceOf(world, desk, block) },
  ];
}

function quotes(metadata: string, message: string): boolean {
  const words = message.split(" ");
  return words
    .slice(TELLING_WORDS - 1)
    .some((_, start) => holds(metadata, words.slice(start, start + TELLING_WORDS).join(" ")));
}

const oneTraceEach: Check = {
  id: "one-trace",
  title: "each message makes exactly one trace, a blocked one too",
  hints: [
    "A run starts a trace unless it is inside one already. The classifier's run is inside Triage's.",
    "Make one run for each message, with tracing on. If you use withTrace(), put the whole run inside it, once.",
  ],
  async run(world) {
    await sampleTraces(world);
  },
};

const groupedByConversation: Check = {
  id: "group-id",
  title: "a trace's groupId is its conversation's id",
  hints: [
    "groupId is not an option of run(). It belongs to whatever starts the trace.",
    "A Runner's config is fixed when it is made, and the conversation differs from message to message.",
    "Inside handleSupportMessage, make a new Runner({ groupId: conversationId }), and use its run().",
  ],
  run: (world) => checkGrouping(world, tracingStep),
};

const obeysChoice: Check = {
  id: "tracing-choice",
  title: "function spans hold invoice data only if TRACE_SENSITIVE_DATA is true",
  hints: [
    "Exporting the constant changes nothing until the SDK is told of it.",
    "Pass it to new Runner() as traceIncludeSensitiveData. As an option of run() it is ignored.",
  ],
  run: (world) => checkTracingChoice(world, tracingStep),
};

const hasOwnName: Check = {
  id: "trace-name",
  title: "the trace has a name of its own",
  stretch: true,
  hints: [
    "A dashboard lists traces by name, and by default they all have the same one.",
    "Set workflowName on the Runner, or give withTrace() a name.",
  ],
  async run(world) {
    for (const { trace } of await sampleTraces(world)) {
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

const hasSafeMetadata: Check = {
  id: "trace-metadata",
  title: "the trace's metadata holds the plan, and no message text",
  stretch: true,
  hints: [
    "Metadata is for filtering traces. It is exported whatever traceIncludeSensitiveData says.",
    "Set traceMetadata on the Runner, or `metadata` in withTrace(), to an object with the plan in it.",
  ],
  async run(world) {
    for (const { text, plan, trace } of await sampleTraces(world)) {
      const values = JSON.stringify(Object.values(trace.metadata ?? {}));
      const hasText = quotes(values, text);
      if (holds(values, plan) && !hasText) continue;
      throw new CheckFailure({
        expected: hasText
          ? "The metadata holds none of the customer's words."
          : `The metadata holds the customer's plan, "${plan}".`,
        happened: `It is ${show(trace.metadata)}.`,
        file,
        advice: hasText
          ? "Metadata always leaves with the trace, even when sensitive data is off."
          : "A Runner's setting is called traceMetadata, and withTrace()'s is called metadata.",
      });
    }
  },
};

export const traceChecks: Check[] = [oneTraceEach, groupedByConversation, obeysChoice];
export const traceExtras: Check[] = [hasOwnName, hasSafeMetadata];
