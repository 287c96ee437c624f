// What a chat prints.
import { generateCustomers } from "../../../fixtures/acme/customers.ts";
import type { RefundRecord } from "../../../fixtures/acme/fake-support-db.ts";
import { ALL_FAULTS } from "../../../fixtures/acme/faults.ts";
import type { Invoice } from "../../../fixtures/acme/support-types.ts";
import { plural, shortLine } from "../../../fixtures/text.ts";
import { labelOf } from "../../course/course.ts";
import { type DeskReply, TABLES } from "../../protocol/jobs.ts";
import type { CheckReport } from "../../protocol/report.ts";
import { renderFailure } from "../../report/failure.ts";
import { describeStandIns } from "../../report/job.ts";
import { hang, indent, paint } from "../../report/text.ts";
import { plainText } from "../../runner/processes/output-log.ts";
import type { Conversation } from "../conversation/conversation.ts";
import type { Loaded } from "../conversation/process-keeper.ts";
import type { Message } from "../conversation/record.ts";
import { isAboutAcme } from "../conversation/settings.ts";
import { eventsOf } from "../trace/events.ts";
import { costOf, limitNotesOf } from "../trace/labels.ts";
import type { Activity } from "../trace/trace-schema.ts";

const INVOICES_SHOWN = 5;
const MESSAGES_RECALLED = 2;
const MAX_EVENT_CHARS = 130;
const MAX_EVENTS = 12;
const MAX_PRINTED_LINES = 8;
const LABEL_WIDTH = 11;

export const PROMPT = paint.bold("you> ");

export function renderOpening(conversation: Conversation, { step, view, info }: Loaded): string {
  const { options, settings, messages } = conversation;
  const suggestions = messages.length > 0 ? [] : (info?.suggestions ?? []);
  const head = [
    paint.bold(`${options.name} · ${labelOf(step)}${step.core ? "'s desk" : ""}`),
    paint.dim(indent(0, plainText(`${info?.about ?? ""} ${describeStandIns(view)}`.trim()))),
    ...settings.faults.map((fault) => hang(paint.yellow("Fault: "), ALL_FAULTS[fault], 7)),
  ];
  const blocks = [
    head.filter((line) => plainText(line).trim()),
    isAboutAcme(step) ? renderCustomer(conversation) : [],
    suggestions.map((text, index) => renderEvent(index === 0 ? "try" : "", text)),
    renderRecap(messages),
    renderPause(conversation),
  ];
  return blocks.flatMap((lines) => (lines.length > 0 ? lines.join("\n") : [])).join("\n\n");
}

export function renderMessage(text: string): string {
  return hang(PROMPT, plainText(text), "you> ".length);
}

/** What came of the last message. */
export function renderOutcome(conversation: Conversation): string {
  const { reply, failure, warnings, output, changes } = conversation.messages.at(-1) as Message;
  const activity = conversation.activities.at(-1) as Activity;
  const refunds = (changes[TABLES.refunds]?.added ?? []) as RefundRecord[];
  const services = Object.entries(changes).filter(([name]) => name.startsWith(TABLES.service));
  const lines = [
    ...eventsOf(activity, MAX_EVENTS).map(({ kind, text, result, isAlarm }) =>
      event(kind, isAlarm && result ? `${text}: ${result}` : text),
    ),
    ...refunds.map(({ id, invoiceId }) => event("database", `new refund ${id} for ${invoiceId}`)),
    ...services.flatMap(([name, { added }]) =>
      added
        .slice(0, 1)
        .map((row) =>
          event("stored", `${name.slice(TABLES.service.length)}: ${JSON.stringify(row)}`),
        ),
    ),
    ...(failure ? [] : renderPrinted(output)),
    ...warnings.map((text) => hang(`  ${paint.yellow("!")} `, plainText(text), 4)),
    ...(reply ? [renderReply(reply, activity, conversation)] : []),
    ...(failure ? [renderTrouble("The customer got no reply.", failure)] : []),
    ...renderPause(conversation),
  ];
  return `${lines.join("\n")}\n`;
}

export function renderTrouble(heading: string, failure: CheckReport): string {
  const other = failure.status === "todo" && "To talk to an earlier desk: pnpm lab chat --step N";
  const blocks = [
    `  ${paint.red("✗")} ${heading}`,
    renderFailure(failure),
    other && indent(6, other),
  ];
  return blocks.filter(Boolean).join("\n\n");
}

function renderPause({ undecided, messages }: Conversation): string[] {
  if (undecided === undefined) return [];
  const ask = shortLine(messages[undecided]?.reply?.reply ?? "", MAX_EVENT_CHARS);
  const which = undecided === messages.length - 1 ? "The run" : `An earlier run (${ask})`;
  const text = `${which} waits for your decision. Type approve or reject.`;
  return [hang(`  ${paint.yellow("?")} `, plainText(text), 4)];
}

function renderReply(
  { status, reply, handledBy }: DeskReply,
  { calls }: Activity,
  { loaded }: Conversation,
): string {
  const speaker = `${plainText(shortLine(handledBy ?? "desk", 20))}> `;
  const colour = status === "answered" ? paint.green : paint.yellow;
  return [
    hang(paint.bold.cyan(speaker), plainText(reply), speaker.length),
    `  ${colour(plainText(status))}${paint.dim(` · ${costOf(calls)}`)}`,
    ...limitNotesOf(calls, loaded?.step).map((note) =>
      hang(paint.yellow(`  ${"limit".padEnd(LABEL_WIDTH)}`), plainText(note), LABEL_WIDTH + 2),
    ),
  ].join("\n");
}

function renderPrinted(output: string): string[] {
  if (!output.trim()) return [];
  const lines = output.trimEnd().split("\n");
  const shown =
    lines.length > MAX_PRINTED_LINES ? [...lines.slice(0, MAX_PRINTED_LINES), "…"] : lines;
  return [renderEvent("printed", shown.join("\n"))];
}

function renderEvent(label: string, text: string): string {
  return paint.dim(hang(`  ${label.padEnd(LABEL_WIDTH)}`, plainText(text)));
}

function event(label: string, text: string): string {
  return renderEvent(label, shortLine(text, MAX_EVENT_CHARS));
}

function renderCustomer({ options, settings, tables }: Conversation): string[] {
  const { id, invoices } = generateCustomers(options.record.seed)[settings.customer];
  const refunds = (tables[TABLES.refunds] ?? []) as RefundRecord[];
  const more = invoices.length - INVOICES_SHOWN;
  return [
    `You are ${id}, on the ${settings.plan} plan. Your invoices:`,
    ...invoices.slice(0, INVOICES_SHOWN).map((invoice) => renderInvoice(invoice, refunds)),
    ...(more > 0 ? [`  and ${more} older ones`] : []),
  ];
}

function renderInvoice(
  { id, issuedAt, amountCents, status }: Invoice,
  all: RefundRecord[],
): string {
  const amount = `$${(amountCents / 100).toFixed(2)}`.padStart(8);
  const refunds = all.filter(({ invoiceId }) => invoiceId === id).length;
  const note = refunds > 0 ? `, ${plural(refunds, "refund request")}` : "";
  return `  ${id}  ${issuedAt.slice(0, 10)}  ${amount}  ${status}${note}`;
}

function renderRecap(messages: Message[]): string[] {
  if (messages.length === 0) return [];
  const recalled = messages
    .slice(-MESSAGES_RECALLED)
    .flatMap(({ text, reply }) => [
      event("you", text),
      event("desk", reply?.reply ?? "(no reply)"),
    ]);
  return [`Resumed after ${plural(messages.length, "message")}. It ended with:`, ...recalled];
}
