// Grouped traces and the tracing choice: what step 5 builds, and later steps keep.
import { BAD_MESSAGES, ORDINARY_MESSAGES } from "../../../fixtures/acme/messages.ts";
import { plural } from "../../../fixtures/text.ts";
import type { DeskStep } from "../../course/desk.ts";
import { fileOf } from "../../course/step.ts";
import { tracingStep } from "../../course/steps/index.ts";
import { type Check, CheckFailure } from "../check.ts";
import { Desk } from "../desk/desk.ts";
import { expectAnswered, sendBlocked } from "../desk/outcomes.ts";
import { KEEP_TRACING_ON, traceOf } from "../desk/traces.ts";
import { textSentIn } from "../evidence/model-calls.ts";
import { show } from "../evidence/text.ts";
import type { World } from "../world.ts";

/** Triage answers it by itself, in half the requests of an ordinary message. */
const GREETING = "Hello.";
const CHOICE = "TRACE_SENSITIVE_DATA";

/** From step 6 on. */
export function keepsGrouping(step: DeskStep): Check {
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
export function keepsTracingChoice(step: DeskStep): Check {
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

/** Two messages and a blocked one in a row, then two other conversations at once. */
export async function checkGrouping(world: World, step: DeskStep): Promise<void> {
  const desk = await Desk.open(world, step);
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
  world.model.cue(GREETING, {});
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
export async function loadTracingChoice(world: World, step: DeskStep): Promise<boolean> {
  const file = fileOf(step, "handleSupportMessage");
  const own = await world.loadOptional(file, CHOICE);
  const choice = own === undefined ? await world.load(tracingStep, CHOICE) : own;
  if (typeof choice === "boolean") return choice;
  throw new CheckFailure({
    expected: `${CHOICE} is true or false.`,
    happened: `It is ${show(choice)}.`,
    file: own === undefined ? fileOf(tracingStep, CHOICE) : file,
  });
}

export async function checkTracingChoice(world: World, step: DeskStep): Promise<void> {
  const desk = await Desk.open(world, step);
  const choice = await loadTracingChoice(world, step);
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
