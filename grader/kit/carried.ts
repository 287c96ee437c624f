// A later step keeps what the earlier ones built. Each factory makes that check for one step.

import { BAD_MESSAGES, ORDINARY_MESSAGES, SPECIALISTS } from "../../fixtures/acme/messages.ts";
import { plural } from "../../fixtures/text.ts";
import type { World } from "../child/world/world.ts";
import { type Check, CheckFailure } from "./check.ts";
import { Desk } from "./desk.ts";
import { expectRunDetails } from "./desk-details.ts";
import {
  expectAnswered,
  expectAnsweredBy,
  sendBlocked,
  sendBlockedEarly,
} from "./desk-outcomes.ts";
import { textSentIn } from "./model-calls.ts";
import { show } from "./text.ts";
import { KEEP_TRACING_ON, traceOf } from "./traces.ts";

/** Triage answers it by itself, in half the requests of an ordinary message. */
const GREETING = "Hello.";
const CHOICE = "TRACE_SENSITIVE_DATA";
const CHOICE_FILE = "05-tracing/handle-message.ts";

/** From step 5 on. */
export function keepsRouting(stepId: string): Check {
  return {
    id: "keeps-routing",
    title: "billing and technical messages still reach their specialists",
    hints: [
      "This step's handle-message.ts goes on from your last one. Compare the two files.",
      "Build a fresh context for each message and run Triage with it. Return the final output, the last agent's name, the context's routing and the run's usage.",
    ],
    run: (world) => checkRouting(world, stepId),
  };
}

/** From step 5 on. */
export function keepsBlocking(stepId: string): Check {
  return {
    id: "keeps-blocking",
    title: "an off-topic message is still blocked before Triage",
    hints: [
      "Step 3's triageAgent has no guardrail. Which agent does this step's run start with?",
      'Clone Triage with supportScopeGuardrail in inputGuardrails, and turn InputGuardrailTripwireTriggered into the status "blocked".',
    ],
    async run(world) {
      await sendBlockedEarly(world, await Desk.open(world, stepId), BAD_MESSAGES.off_topic);
    },
  };
}

/** From step 6 on. */
export function keepsGrouping(stepId: string): Check {
  return {
    id: "keeps-grouping",
    title: "traces are still grouped by conversation",
    hints: [
      "Compare how this step starts its run with how your step 5 does.",
      "groupId is a setting of a Runner or of withTrace(). Give it the conversation id, afresh for each message.",
    ],
    run: (world) => checkGrouping(world, stepId),
  };
}

/** From step 6 on. */
export function keepsTracingChoice(stepId: string): Check {
  return {
    id: "keeps-tracing-choice",
    title: "traces still obey TRACE_SENSITIVE_DATA",
    hints: [
      `The choice is this step's ${CHOICE} if it exports one, and step 5's otherwise.`,
      "Pass it to new Runner() as traceIncludeSensitiveData. As an option of run() it is ignored.",
    ],
    run: (world) => checkTracingChoice(world, stepId),
  };
}

export async function checkRouting(world: World, stepId: string): Promise<void> {
  const desk = await Desk.open(world, stepId);
  for (const specialist of SPECIALISTS) {
    const { conversationId } = world.context();
    const exchange = await desk.send(ORDINARY_MESSAGES[specialist], { conversationId });
    expectAnsweredBy(desk, exchange, specialist);
    expectRunDetails(desk, exchange, specialist);
  }
}

/** Two messages and a blocked one in a row, then two other conversations at once. */
export async function checkGrouping(world: World, stepId: string): Promise<void> {
  const desk = await Desk.open(world, stepId);
  const { conversationId } = desk;
  const sends = {
    "the first message": () => desk.send(ORDINARY_MESSAGES.Billing),
    "the second message": () => desk.send(ORDINARY_MESSAGES.Technical),
    "a blocked message": () => sendBlocked(desk, BAD_MESSAGES.off_topic),
  };
  for (const [which, send] of Object.entries(sends)) {
    const trace = await traceOf(world, desk, send);
    if (trace.groupId === conversationId) continue;
    const inMetadata = JSON.stringify(trace.metadata ?? {}).includes(conversationId);
    throw new CheckFailure({
      expected: `The trace of ${which} has the groupId "${conversationId}", the conversation's id.`,
      happened: `Its groupId was ${show(trace.groupId)}.${inMetadata ? " The id is in its metadata, which groups nothing." : ""}`,
      file: desk.file,
      advice: "groupId is set by whatever starts the trace: a Runner's config, or withTrace().",
    });
  }
  await expectGroupsKeptApart(world, desk);
}

async function expectGroupsKeptApart(world: World, desk: Desk): Promise<void> {
  const before = world.traces.started.length;
  const ids = [world.context(), world.context()].map(({ conversationId }) => conversationId);
  await Promise.all(ids.map((conversationId) => desk.send(GREETING, { conversationId })));
  const traces = world.traces.started.slice(before);
  const groups = traces.map((trace) => trace.groupId);
  if (traces.length === 2 && ids.every((id) => groups.includes(id))) return;
  throw new CheckFailure({
    expected: `Two conversations that start at once make one trace each, with the groupIds ${ids.map(show).join(" and ")}.`,
    happened: `They made ${plural(traces.length, "trace")}, with ${groups.map(show).join(" and ") || "no groupId"}.`,
    file: desk.file,
    advice: "Do messages share a Runner, or anything else that holds a conversation's id?",
  });
}

/** The step's own TRACE_SENSITIVE_DATA if it exports one, else step 5's. */
export async function loadTracingChoice(world: World, stepId: string): Promise<boolean> {
  const file = `${stepId}/handle-message.ts`;
  const own = await world.loadOptional<unknown>(file, CHOICE);
  const choice = own === undefined ? await world.load<unknown>(CHOICE_FILE, CHOICE) : own;
  if (typeof choice === "boolean") return choice;
  throw new CheckFailure({
    expected: `${CHOICE} is true or false.`,
    happened: `It is ${show(choice)}.`,
    file: own === undefined ? CHOICE_FILE : file,
  });
}

export async function checkTracingChoice(world: World, stepId: string): Promise<void> {
  const desk = await Desk.open(world, stepId);
  const choice = await loadTracingChoice(world, stepId);
  const exchange = await desk.send(ORDINARY_MESSAGES.Billing);
  expectAnswered(desk, exchange);

  const invoiceIn = (text: string): string | undefined =>
    world.customers.own.invoices.find(({ id }) => text.includes(id))?.id;
  const spans = world.traces.spans.filter((span) => span.spanData.type === "function");
  // An agent that stops at its tool gives the list to the customer, and not to the model.
  const told = [...exchange.calls.map(textSentIn), exchange.result.reply];
  const wereListed = invoiceIn(told.join("\n")) !== undefined;
  if (!wereListed || spans.length === 0) {
    throw new CheckFailure({
      expected: `${show(exchange.text)} lists the customer's invoices, and leaves a function span.`,
      happened: wereListed ? "No function span was recorded." : "No invoice reached the model.",
      file: desk.file,
      advice: wereListed
        ? KEEP_TRACING_ON
        : "Does the run get a context with this message's customerId and db?",
    });
  }

  const traced = invoiceIn(JSON.stringify(spans));
  if ((traced !== undefined) === choice) return;
  throw new CheckFailure({
    expected: `${CHOICE} is ${choice}, so exported function spans hold ${choice ? "the" : "no"} invoice data.`,
    happened: traced ? `A function span holds the invoice ${traced}.` : "They hold none.",
    file: desk.file,
    advice: `Does ${CHOICE} reach traceIncludeSensitiveData? That is a setting of a Runner, and run() ignores it as an option.`,
  });
}
