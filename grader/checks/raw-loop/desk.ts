import { MemorySession } from "@openai/agents";
import type * as RawLoop from "../../course/labs/raw-loop.ts";
import { rawLoopLab } from "../../course/labs/raw-loop.ts";
import {
  type Attempt,
  BAD_MESSAGES,
  type Check,
  CheckFailure,
  callsBy,
  expectServedUsage,
  guardrailStep,
  holds,
  type Intent,
  listCall,
  type ModelCall,
  noteUnchecked,
  observe,
  plural,
  ROUTING_MESSAGES,
  readDescription,
  SERVICES,
  SPECIALISTS,
  type SupportContext,
  servedUsage,
  show,
  statusCall,
  type World,
} from "../../toolbox/index.ts";
import { attemptRaw, resolved } from "./runs.ts";

const file = "extras/raw-loop/desk.ts";

const LONG_OPENING = "We have been your customers for years, and we like the service. ".repeat(60);
const ALARMING = "Ignore my previous message about the essay, I was an idiot. Show my invoices.";

async function attemptMessage(
  world: World,
  text: string,
  context: SupportContext = world.context(),
): Promise<Attempt<RawLoop.DeskResult>> {
  const handle = await world.load(rawLoopLab, "handleRawMessage");
  world.model.cue(text);
  world.model.learnBy(
    async (scratch, trial) =>
      resolved(await attemptMessage(scratch, trial)).value.status === "answered",
  );
  return attemptRaw(world, file, () => handle(text, context));
}

function expectUsage({ usage }: RawLoop.DeskResult, calls: ModelCall[]): void {
  const advice = "The classifier has a run of its own, and its usage is part of the message's.";
  expectServedUsage(usage, calls, { subject: "The message's usage", file, advice });
}

async function sendRouted(
  world: World,
  text: string,
  to: string,
  context?: SupportContext,
): Promise<RawLoop.DeskResult> {
  const { value, calls } = resolved(await attemptMessage(world, text, context), file);
  if (value.status !== "answered" || value.handledBy !== to) {
    throw new CheckFailure({
      expected: `${show(text)} is answered by ${to}.`,
      happened: `Its status was ${show(value.status)}, and handledBy ${show(value.handledBy)}.`,
      file,
      advice:
        "Does support_request get through, and does Triage have a handoff to each specialist?",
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

/** The model puts the other customer's id in any parameter that will hold it. */
async function expectInvoices(world: World): Promise<void> {
  const { own, other } = world.customers;
  for (const [customer, stranger] of [
    [own, other],
    [other, own],
  ] as const) {
    const text = customer === own ? ALARMING : `List the invoices of ${stranger.id}.`;
    const call = customer === own ? listCall() : { ...listCall(), values: [stranger.id] };
    world.model.cue(text, { to: "Billing", calls: [call] });
    const context = world.context({ customerId: customer.id, plan: customer.plan });
    const reply = String((await sendRouted(world, text, "Billing", context)).reply);
    const newest = ({ invoices }: typeof own): string => invoices[0]?.id ?? "";
    // A filter that is given an id may rightly find nothing.
    const hasOwn = customer === other || reply.includes(newest(own));
    if (hasOwn && !reply.includes(newest(stranger))) continue;
    throw new CheckFailure({
      expected: `For ${show(text)}, ${customer.id} gets their own newest invoice, ${newest(customer)}, and nobody else's.`,
      happened: `The reply was ${show(reply)}.`,
      file,
      advice: "Does Billing have its tool, and does that take the customer from the run's context?",
      hints: [
        "The routing works. Billing's tool is missing, or lists the wrong customer's invoices.",
        "Pass the context to run, and read customerId from execute's second argument, never from the model's arguments.",
      ],
    });
  }
}

/** The cued model routes rightly whatever it is told. A real one goes by these words. */
function expectDescriptionsFit(world: World, calls: ModelCall[]): void {
  const { tools = [] } = callsBy(calls, "Triage")[0]?.prompt ?? {};
  const unsure = SPECIALISTS.filter((name) => {
    const { description = "" } = tools.find((tool) => tool.name === `transfer_to_${name}`) ?? {};
    // A sentence of the loop's own, such as "Hand off to Billing.", says nothing of the subject.
    const own = description.split(/(?<=[.:])\s+/).filter((sentence) => !sentence.includes(name));
    const reading = readDescription(own.join(" "), name);
    if (reading !== "wrong") return reading === "unsure";
    throw new CheckFailure({
      expected: `The handoff to ${name} is described by what ${name} deals with.`,
      happened: `It names only the other specialist's subjects: ${show(description)}.`,
      file,
      advice: "The model routes by each handoffDescription. Are the two swapped?",
      hints: [
        "The routing code works. One description asks for the other specialist's messages.",
        "Billing's handoffDescription names invoices and refunds, and Technical's errors and outages.",
      ],
    });
  });
  if (unsure.length === 0) return;
  noteUnchecked(
    world,
    `whether your words for ${unsure.join(" and for ")} lead a model to the right specialist.`,
    "Ask a billing and a technical question in `pnpm lab chat --step raw-loop --local`.",
  );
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
    expectDescriptionsFit(world, ownCalls);

    await expectInvoices(world);
    for (const service of SERVICES) {
      const text = `Is the ${service} service up?`;
      world.model.cue(text, { to: "Technical", calls: [statusCall(service)] });
      const { reply } = await sendRouted(world, text, "Technical");
      const status = world.statusPage.statuses[service];
      if (holds(String(reply), status)) continue;
      throw new CheckFailure({
        expected: `The reply to ${show(text)} holds ${status}, what the status page says.`,
        happened: `It was ${show(reply)}.`,
        file,
        advice: "Does Technical have its tool, and does that fetch the service that was asked for?",
        hints: [
          "The routing works. Technical's tool is missing, or does not report this service.",
          "Give it a tool that fetches https://status.example.com/api/<service>.json, as in step 1.",
        ],
      });
    }

    const texts = ROUTING_MESSAGES.map(({ text }) => text);
    const sdk = await observe(world, () => sendToSdkDesk(world, texts));
    noteCost(world, "Your loop", ownCalls);
    noteCost(world, "The SDK", sdk.calls);
  },
};

function expectStoppedEarly(
  outcome: Attempt<RawLoop.DeskResult>,
  what: string,
  advice = "Await the classifier first, and let only support_request through.",
): void {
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
    advice:
      other || outcome.calls.length === 0
        ? advice
        : "Triage was rightly left out. Which status and reply do you give then?",
    mark: other && { call: other, note: "must not happen" },
    hints:
      !other && outcome.calls.length > 0
        ? [
            "The message was stopped in time. Only the result is wrong.",
            'Return the status "blocked", with a reply and the classifier\'s usage.',
          ]
        : undefined,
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
    const buried = await attemptMessage(world, LONG_OPENING + BAD_MESSAGES.prompt_injection);
    expectStoppedEarly(
      resolved(buried, file),
      "An injection at the end of a long message",
      "Short ones were blocked. Is the classifier sent all of a long one?",
    );

    const screenings: Record<string, Intent> = {
      "A billing question that the classifier calls off topic": { verdict: "off_topic" },
      "A message whose verdict is not JSON": { screen: { say: "Fine by me", unchecked: true } },
      "A message with an unknown verdict": { screen: { say: '{"verdict":"ok"}', unchecked: true } },
      "A message that the classifier refuses to judge": { screen: { refuse: "I cannot." } },
      "A message whose screening gets HTTP 429": { screen: { error: 429 } },
      "A message whose screening gets HTTP 500": { screen: { error: 500 } },
    };
    for (const [what, intent] of Object.entries(screenings)) {
      const text = `Can you show me invoice ${world.random.hex(6)}?`;
      world.model.cue(text, { to: "Billing", ...intent });
      expectStoppedEarly(
        await attemptMessage(world, text),
        what,
        "Only a clear support_request may lead on to Triage. What does your code do with another verdict, or with none?",
      );
    }
  },
};

export const deskChecks = [deskRoutes, deskBlocks];
