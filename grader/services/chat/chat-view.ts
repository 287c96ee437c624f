// What a chat prints.
import { generateCustomers } from "../../../fixtures/acme/customers.ts";
import { ALL_FAULTS, type Fault } from "../../../fixtures/acme/faults.ts";
import type { Invoice } from "../../../fixtures/acme/support-types.ts";
import { plural, shortLine } from "../../../fixtures/text.ts";
import { labelOf } from "../../course/course.ts";
import type { DeskReply } from "../../protocol/jobs.ts";
import { describeStandIns } from "../../report/job.ts";
import { hang, indent, paint } from "../../report/text.ts";
import { plainText } from "../../runner/processes/output-log.ts";
import { costOf, isHandoffTool, labelOfSpan, limitNotesOf, searchOf } from "../trace/labels.ts";
import type { Activity } from "../trace/trace-schema.ts";
import { type Call, flatten, turnsOf } from "../trace/turns.ts";
import type { ChatRecord } from "./chat-store.ts";
import type { DeskChoice } from "./choose-desk.ts";

const INVOICES_SHOWN = 5;
const MESSAGES_RECALLED = 2;
const MAX_EVENT_CHARS = 130;
const MAX_EVENTS = 12;
const LABEL_WIDTH = 11;

export const PROMPT = paint.bold("you> ");

export function renderOpening(
  name: string,
  record: ChatRecord,
  { step, view }: DeskChoice,
  faults: Fault[],
): string {
  const { id, invoices } = generateCustomers(record.seed)[record.customer];
  const memory = record.storage
    ? "Your PostgresSession keeps the conversation."
    : "It has no memory of earlier messages before step 6.";
  const more = invoices.length - INVOICES_SHOWN;
  return [
    paint.bold(`${name} · ${labelOf(step)}'s desk`),
    paint.dim(indent(0, `${memory} ${describeStandIns(view)}`)),
    ...faults.map((fault) => hang(paint.yellow("Fault: "), ALL_FAULTS[fault], 7)),
    "",
    `You are ${id}, on the ${record.plan} plan. Your invoices:`,
    ...invoices.slice(0, INVOICES_SHOWN).map((invoice) => renderInvoice(invoice, record)),
    ...(more > 0 ? [`  and ${more} older ones`] : []),
    ...renderRecap(record),
  ].join("\n");
}

export function renderMessage(text: string): string {
  return hang(PROMPT, plainText(text), "you> ".length);
}

/** Handoffs, tool calls and errors, in order. A long run shows its start and its end. */
export function renderEvents(activity: Activity): string[] {
  const turns = turnsOf(activity);
  const calls = turns.flatMap((turn) => turn.calls).sort((a, b) => a.number - b.number);
  const guardrails = turns
    .flatMap(({ roots }) => flatten(roots).map(labelOfSpan))
    .filter(({ kind }) => kind === "guardrail")
    .map(({ name, alarm }) => event("guardrail", `${name}: ${alarm ?? "passed"}`));
  const events = [...guardrails, ...calls.flatMap(eventsOf)].filter(
    (line, index, all) => line !== all[index - 1] || !line.includes("HTTP"),
  );
  const excess = events.length - MAX_EVENTS;
  if (excess > 1) events.splice(MAX_EVENTS / 2, excess, event("", `… ${excess} more …`));
  return events;
}

export function renderEvent(label: string, text: string): string {
  return paint.dim(hang(`  ${label.padEnd(LABEL_WIDTH)}`, plainText(text)));
}

export function renderReply({ status, reply, handledBy }: DeskReply, { calls }: Activity): string {
  const speaker = `${plainText(shortLine(handledBy ?? "desk", 20))}> `;
  const colour = status === "answered" ? paint.green : paint.yellow;
  return [
    hang(paint.bold.cyan(speaker), plainText(reply), speaker.length),
    `  ${colour(status)}${paint.dim(` · ${costOf(calls)}`)}`,
    ...limitNotesOf(calls).map((note) =>
      hang(paint.yellow(`  ${"offline".padEnd(LABEL_WIDTH)}`), plainText(note), LABEL_WIDTH + 2),
    ),
  ].join("\n");
}

function eventsOf({ agent = "the model", toolCalls, search, error }: Call): string[] {
  return [
    ...(search ? [event("search", searchOf(search))] : []),
    ...toolCalls.map((call) =>
      isHandoffTool(call)
        ? event("handoff", `${agent} → ${call.name.replace("transfer_to_", "")} ${call.arguments}`)
        : event("tool", `${call.name} ${call.arguments}`),
    ),
    ...(error ? [event("error", `${agent}: ${error}`)] : []),
  ];
}

function event(label: string, text: string): string {
  return renderEvent(label, shortLine(text, MAX_EVENT_CHARS));
}

function renderInvoice({ id, issuedAt, amountCents, status }: Invoice, chat: ChatRecord): string {
  const amount = `$${(amountCents / 100).toFixed(2)}`.padStart(8);
  const refunds = chat.refunds.filter(({ invoiceId }) => invoiceId === id).length;
  const note = refunds > 0 ? `, ${plural(refunds, "refund request")}` : "";
  return `  ${id}  ${issuedAt.slice(0, 10)}  ${amount}  ${status}${note}`;
}

function renderRecap({ messages }: ChatRecord): string[] {
  if (messages.length === 0) return [];
  const recalled = messages
    .slice(-MESSAGES_RECALLED)
    .flatMap(({ text, reply = "(no reply)" }) => [event("you", text), event("desk", reply)]);
  return ["", `Resumed after ${plural(messages.length, "message")}. It ended with:`, ...recalled];
}
