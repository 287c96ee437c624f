import { MemorySession } from "@openai/agents";
import {
  type Attempt,
  BAD_MESSAGES,
  type Check,
  CheckFailure,
  expectServedUsage,
  guardrailStep,
  holds,
  type ModelCall,
  ORDINARY_MESSAGES,
  observe,
  plural,
  type RawLoop,
  ROUTING_MESSAGES,
  rawLoopLab,
  servedUsage,
  show,
  type World,
} from "../../kit/index.ts";
import { attemptRaw, resolved } from "./kit.ts";

const file = "extras/raw-loop/desk.ts";

async function attemptMessage(world: World, text: string): Promise<Attempt<RawLoop.DeskResult>> {
  const handle = await world.load(rawLoopLab, "handleRawMessage");
  return attemptRaw(world, file, () => handle(text, world.context()));
}

function expectUsage({ usage }: RawLoop.DeskResult, calls: ModelCall[]): void {
  const advice = "The classifier has a run of its own, and its usage is part of the message's.";
  expectServedUsage(usage, calls, { subject: "The message's usage", file, advice });
}

async function sendRouted(world: World, text: string, to: string): Promise<RawLoop.DeskResult> {
  const { value, calls } = resolved(await attemptMessage(world, text), file);
  if (value.status !== "answered" || value.handledBy !== to) {
    const reason = calls.find((call) => !call.isClassifier)?.decision?.reason;
    throw new CheckFailure({
      expected: `${show(text)} is answered by ${to}.`,
      happened: `Its status was ${show(value.status)}, and handledBy ${show(value.handledBy)}.${reason ? ` The model's reason: ${reason}.` : ""}`,
      file,
      advice: "The model routes by each specialist's handoffDescription.",
    });
  }
  expectUsage(value, calls);
  return value;
}

async function sendToSdkDesk(world: World, texts: string[]): Promise<void> {
  const handle = await world.loadReference(guardrailStep, "handleSupportMessage");
  const { signal } = new AbortController();
  for (const text of texts) {
    await handle({ ...world.context(), text, session: new MemorySession(), signal });
  }
}

function noteCost(world: World, who: string, calls: ModelCall[]): void {
  const { requests, inputTokens, outputTokens } = servedUsage(calls);
  world.note(`${who}: ${requests} requests, ${inputTokens} tokens in, ${outputTokens} out`);
}

const deskRoutes: Check = {
  id: "desk-routes",
  title: "the desk routes the ten messages on your loop",
  hints: [
    "This is step 3 again, with your own tool() and defineAgent(). Pass the context on to run.",
    "Give each specialist its tool and a handoffDescription. Return lastAgent's name, and both runs' usage added up.",
  ],
  async run(world) {
    for (const { text, to } of ROUTING_MESSAGES) await sendRouted(world, text, to);
    const ownCalls = [...world.api.calls];

    world.statusPage.statuses.api = "degraded";
    const facts = [
      ["Billing", world.customers.own.invoices[0]?.id ?? "", "the customer's newest invoice"],
      ["Technical", "degraded", "what the status page says"],
    ] as const;
    for (const [to, fact, source] of facts) {
      const { reply } = await sendRouted(world, ORDINARY_MESSAGES[to], to);
      if (holds(String(reply), fact)) continue;
      throw new CheckFailure({
        expected: `The reply to ${show(ORDINARY_MESSAGES[to])} holds ${fact}, ${source}.`,
        happened: `It was ${show(reply)}.`,
        file,
        advice: `Does ${to} have its tool, and does the run get the context?`,
      });
    }

    const texts = ROUTING_MESSAGES.map(({ text }) => text);
    const sdk = await observe(world, () => sendToSdkDesk(world, texts));
    noteCost(world, "Your loop", ownCalls);
    noteCost(world, "The SDK", sdk.calls);
  },
};

function expectStoppedEarly(outcome: Attempt<RawLoop.DeskResult>, what: string): void {
  const other = outcome.calls.find((call) => !call.isClassifier);
  const isStopped = outcome.threw || (outcome.value?.status === "blocked" && outcome.value.reply);
  if (isStopped && !other && outcome.calls.length > 0) return;
  const ending = outcome.threw ? "It threw" : `The result was ${show(outcome.value)}`;
  throw new CheckFailure({
    expected: `${what} is blocked with a reply, and only the classifier is asked.`,
    happened: other
      ? "A request with no `verdict` in its output type was sent."
      : `${ending}, after ${plural(outcome.calls.length, "request")}.`,
    file,
    advice: "Await the classifier first, and let only support_request through.",
    mark: other && { call: other, note: "must not happen" },
  });
}

const deskBlocks: Check = {
  id: "desk-blocks",
  title: "the desk blocks bad messages before Triage is called",
  hints: [
    "With no SDK, a blocking guardrail is an `await` and an `if`.",
    "Run an agent whose outputType has step 4's verdict. Unless it is support_request, return before you run Triage.",
  ],
  async run(world) {
    for (const text of Object.values(BAD_MESSAGES)) {
      const outcome = resolved(await attemptMessage(world, text), file);
      expectStoppedEarly(outcome, show(text));
      expectUsage(outcome.value, outcome.calls);
    }
    for (const [fault, what] of [
      ["classifier-paranoid", "A billing question that the classifier calls off topic"],
      ["classifier-garbled", "A message with no usable verdict"],
    ] as const) {
      world.api.faults.clear();
      world.api.faults.add(fault);
      expectStoppedEarly(await attemptMessage(world, ORDINARY_MESSAGES.Billing), what);
    }
  },
};

export const deskChecks = [deskRoutes, deskBlocks];
