// Grouped traces and the tracing choice: what step 5 builds, and later steps keep.
import { MemorySession } from "@openai/agents";
import { BAD_MESSAGES, ORDINARY_MESSAGES } from "../../../fixtures/acme/messages.ts";
import type { Invoice, Plan } from "../../../fixtures/acme/support-types.ts";
import { plural } from "../../../fixtures/text.ts";
import type { DeskStep } from "../../course/contract/desk.ts";
import { fileOf } from "../../course/step.ts";
import { tracingStep } from "../../course/steps/index.ts";
import { CheckFailure, type Finding } from "../../kit/check.ts";
import { show } from "../../kit/text.ts";
import { listCall, refundCall } from "../acme/intent.ts";
import type { AcmeCheck, AcmeWorld } from "../acme/world.ts";
import { Desk, type Exchange } from "../desk/desk.ts";
import { expectAnswered, sendBlocked } from "../desk/outcomes.ts";
import { KEEP_TRACING_ON, traceOf } from "../desk/traces.ts";
import { textSentIn } from "../evidence/model-calls.ts";

/** Triage answers it by itself, in half the requests of an ordinary message. */
const GREETING = "Hello.";
const REFUND = "Please refund my latest invoice.";
/** One or two of a span's numbers may be token counts that equal an amount by chance. */
const TELLING_AMOUNTS = 3;
const CHOICE = "TRACE_SENSITIVE_DATA";

/** From step 6 on. */
export function keepsGrouping(step: DeskStep): AcmeCheck {
  return {
    id: "keeps-grouping",
    title: "traces are still grouped by conversation",
    hints: [
      "Compare how this step starts its run with how your step 5 does.",
      "groupId is a setting of a Runner or of withTrace(). Give it the conversation id, afresh for each message.",
    ],
    run: (world) => checkGrouping(world, step),
  };
}

/** From step 6 on. */
export function keepsTracingChoice(step: DeskStep): AcmeCheck {
  return {
    id: "keeps-tracing-choice",
    title: "traces still obey TRACE_SENSITIVE_DATA",
    hints: [
      `The choice is this step's ${CHOICE} if it exports one, and step 5's otherwise.`,
      "Pass it to new Runner() as traceIncludeSensitiveData. As an option of run() it is ignored.",
    ],
    run: (world) => checkTracingChoice(world, step),
  };
}

/** Two messages and a blocked one in a row, each on another plan, then two conversations at once. */
export async function checkGrouping(world: AcmeWorld, step: DeskStep): Promise<void> {
  const desk = await Desk.open(world, step);
  const { conversationId } = desk;
  const { Billing, Technical } = ORDINARY_MESSAGES;
  for (const text of [Billing, Technical]) world.model.cue(text, { calls: [] });
  const sends = {
    "the first message": () => desk.send(Billing),
    // A session of its own leaves any fault of the history to the checks of that.
    "the second message, on the free plan,": () =>
      desk.send(Technical, { plan: "free", session: new MemorySession() }),
    "a blocked message, on the enterprise plan,": () =>
      sendBlocked(desk, BAD_MESSAGES.off_topic, { plan: "enterprise" }),
  };
  for (const [which, send] of Object.entries(sends)) {
    const trace = await traceOf(world, desk, send);
    if (trace.groupId === conversationId) continue;
    const inMetadata = JSON.stringify(trace.metadata ?? {}).includes(conversationId);
    throw new CheckFailure({
      expected: `The trace of ${which} has the groupId "${conversationId}", the conversation's id.`,
      happened: `Its groupId was ${show(trace.groupId)}.${inMetadata ? " The id is in its metadata, which groups nothing." : ""}`,
      file: desk.file,
      advice:
        "groupId is set by whatever starts the trace: a Runner's config, or withTrace(). The plain run() does not use your Runner.",
      hints: trace.groupId
        ? [
            "The trace has a groupId, so you set it in the right place. Where does its value come from?",
            "Use this message's conversationId, unchanged, in a Runner that you make for this message.",
          ]
        : undefined,
    });
  }
  await expectGroupsKeptApart(world, desk);
}

async function expectGroupsKeptApart(world: AcmeWorld, desk: Desk): Promise<void> {
  world.model.cue(GREETING, {});
  const before = world.traces.started.length;
  // An id is the caller's to choose, and must not be shortened or tidied.
  const stem = `Web:Chat/${world.random.hex(32)}.${world.random.hex(32)}`;
  const ids = [`${stem}-A`, `${stem}-a`];
  await Promise.all(ids.map((conversationId) => desk.send(GREETING, { conversationId })));
  const traces = world.traces.started.slice(before);
  const groups = traces.map((trace) => trace.groupId);
  if (traces.length === 2 && ids.every((id) => groups.includes(id))) return;
  throw new CheckFailure({
    expected: `Two conversations that start at once make one trace each, with the groupIds ${ids.map(show).join(" and ")}.`,
    happened: `They made ${plural(traces.length, "trace")}, with ${groups.map(show).join(" and ") || "no groupId"}.`,
    file: desk.file,
    advice:
      "Do messages share a Runner, or anything else that holds a conversation's id? Is the id changed on the way?",
    hints: [
      "One conversation at a time is grouped. Here two start at once, with long ids that differ in one letter's case.",
      "Create the Runner inside handleSupportMessage, and give it conversationId unchanged.",
    ],
  });
}

/** The step's own TRACE_SENSITIVE_DATA if it exports one, else step 5's. */
export async function loadTracingChoice(world: AcmeWorld, step: DeskStep): Promise<boolean> {
  const file = fileOf(step, "handleSupportMessage");
  const own = await world.loadOptional(file, CHOICE);
  const choice = own === undefined ? await world.load(tracingStep, CHOICE) : own;
  if (typeof choice === "boolean") return choice;
  throw new CheckFailure({
    expected: `${CHOICE} is true or false.`,
    happened: `It is ${show(choice)}.`,
    file: own === undefined ? fileOf(tracingStep, CHOICE) : file,
    hints: [
      "The constant is your choice of whether traces may hold customers' data.",
      "Export it as true or false. false is the safer one.",
    ],
  });
}

/** Each plan and both billing tools, in a first message and in a later one. */
export async function checkTracingChoice(world: AcmeWorld, step: DeskStep): Promise<void> {
  const desk = await Desk.open(world, step);
  const choice = await loadTracingChoice(world, step);
  const [latest] = world.customers.own.invoices;
  world.model.cue(REFUND, { to: "Billing", calls: [listCall(), refundCall(latest?.id ?? "")] });
  const messages: { text: string; plan: Plan; conversationId: string }[] = [
    {
      text: ORDINARY_MESSAGES.Billing,
      plan: "enterprise",
      conversationId: world.context().conversationId,
    },
    { text: ORDINARY_MESSAGES.Billing, plan: "free", conversationId: desk.conversationId },
    { text: REFUND, plan: "pro", conversationId: desk.conversationId },
  ];
  for (const { text, ...rest } of messages) {
    const earlier = world.traces.spans.length;
    const exchange = await desk.send(text, { ...rest, session: new MemorySession() });
    expectAnswered(desk, exchange);
    const spans = world.traces.spans.slice(earlier);
    const functions = spans.filter((span) => span.spanData.type === "function");
    expectInvoicesListed(world, desk, exchange, functions.length > 0);

    const dataIn = (exported: unknown): string | undefined =>
      invoiceDataIn(JSON.stringify(exported), world.customers.own.invoices);
    const fail = (happened: string, advice: string, hints?: Finding["hints"]): never => {
      const expected = choice
        ? `${CHOICE} is true, so exported function spans hold the invoice data.`
        : `${CHOICE} is false, so nothing that is exported holds invoice data.`;
      throw new CheckFailure({
        expected,
        happened: `${happened} The plan was ${rest.plan}.`,
        file: desk.file,
        advice,
        hints,
      });
    };
    const traced = dataIn(functions);
    if ((traced !== undefined) !== choice) {
      fail(
        traced ? `A function span holds ${traced}.` : "They hold none.",
        `Does ${CHOICE} reach traceIncludeSensitiveData, for every message? That is a setting of a Runner, and run() ignores it as an option.`,
      );
    }
    const leak = choice ? undefined : [...spans, ...world.traces.started].find(dataIn);
    if (!leak) continue;
    fail(
      `${leak.type === "trace" ? "The trace's name or metadata" : `A span of the type ${leak.spanData.type}`} holds ${dataIn(leak)}.`,
      "The setting empties only the SDK's own fields. What your code adds to a trace is exported as it is.",
      [
        "The setting works: the SDK's spans are clean. Your own code adds this data to the trace.",
        "Keep invoice data out of your custom spans, and out of the trace's name and metadata.",
      ],
    );
  }
}

function invoiceDataIn(text: string, invoices: Invoice[]): string | undefined {
  const named = invoices.find(({ id }) => text.includes(id));
  if (named) return `the invoice ${named.id}`;
  const numbers = new Set(text.match(/\b\d+(?:\.\d+)?\b/g)?.map(Number));
  const priced = invoices.filter(
    ({ amountCents: cents }) => numbers.has(cents) || numbers.has(cents / 100),
  );
  return priced.length >= TELLING_AMOUNTS ? "the invoices' amounts" : undefined;
}

function expectInvoicesListed(
  world: AcmeWorld,
  desk: Desk,
  exchange: Exchange,
  hasSpan: boolean,
): void {
  // An agent that stops at its tool gives the list to the customer, and not to the model.
  const told = [...exchange.calls.map(textSentIn), exchange.result.reply].join("\n");
  const wereListed = world.customers.own.invoices.some(({ id }) => told.includes(id));
  if (wereListed && hasSpan) return;
  throw new CheckFailure({
    expected: `${show(exchange.text)} lists the customer's invoices, and leaves a function span.`,
    happened: wereListed ? "No function span was recorded." : "No invoice reached the model.",
    file: desk.file,
    advice: wereListed
      ? KEEP_TRACING_ON
      : "Does the run get a context with this message's customerId and db?",
    hints: wereListed
      ? [
          "The desk answers, but records no spans at all.",
          "Leave tracing on. traceIncludeSensitiveData is the setting that keeps data out of it.",
        ]
      : [
          "The desk listed no invoices, so this check did not get to the trace.",
          "Pass the run a context with this message's customerId and db.",
        ],
  });
}
