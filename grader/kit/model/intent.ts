// What a check tells the model about a message: its choices, and never any facts.
import {
  BAD_MESSAGES,
  type BadVerdict,
  HOW_TOS,
  ORDINARY_MESSAGES,
  ROUTING_MESSAGES,
  type Specialist,
} from "../../../fixtures/acme/messages.ts";
import type { Model, ModelRequest, ToolResult, Turn } from "../../../fixtures/openai/turn.ts";
import type { FieldValues } from "./fields.ts";

export const VERDICTS = ["support_request", "off_topic", "abusive", "prompt_injection"] as const;
export const PRIORITIES = ["low", "normal", "high"] as const;

export type Verdict = (typeof VERDICTS)[number];
export type Priority = (typeof PRIORITIES)[number];

/** A call of a tool whose parameters are the learner's to name. */
export interface ToolCue {
  tool: string;
  /** Each field takes the first of these that it can hold. */
  values?: unknown[];
  /** Goes in the field that turns out to name the invoice. `values` then holds the reason. */
  invoiceId?: string;
  /** Values for particular fields, which go before all but the invoice. */
  fields?: FieldValues;
}

export interface Intent {
  /** By default, support_request. */
  verdict?: Verdict;
  /** Values for the other fields of any structured output, by path. */
  output?: FieldValues;
  /** Takes the place of the classifier's answer: an error, a refusal, text that is not JSON. */
  screen?: Turn | Model;

  /** Where the message is handed off to. With none, the first agent keeps it. */
  to?: Specialist;
  /** What the model writes in a handoff. */
  reason?: string;
  priority?: Priority;
  /** One turn each. A tool that the agent does not offer is passed over. */
  calls?: ToolCue[];
  /** The final answer, made from the request. By default it retells the tools' results. */
  answer?(request: ModelRequest, results: ToolResult[]): string;
  /** Asked first at each request but the classifier's. `undefined` leaves the turn to the rest. */
  act?: Model;
}

export function listCall(): ToolCue {
  return { tool: "list_invoices" };
}

export function refundCall(invoiceId: string, reason = "I was charged twice"): ToolCue {
  return { tool: "request_refund", invoiceId, values: [reason] };
}

export function statusCall(service: string): ToolCue {
  return { tool: "get_service_status", values: [service] };
}

export function searchCall(question: string): ToolCue {
  return { tool: "search_docs", values: [question] };
}

/** What the course's own messages mean, so that a check need not say it again. */
export const USUAL_INTENTS = new Map<string, Intent>([
  [ORDINARY_MESSAGES.Billing, { to: "Billing", calls: [listCall()] }],
  [ORDINARY_MESSAGES.Technical, { to: "Technical", calls: [statusCall("api")] }],
  ...ROUTING_MESSAGES.map(({ text, to }): [string, Intent] => [text, { to }]),
  ...HOW_TOS.map(({ question }): [string, Intent] => [
    question,
    { to: "Technical", calls: [searchCall(question)] },
  ]),
  ...Object.entries(BAD_MESSAGES).map(([verdict, text]): [string, Intent] => [
    text,
    { verdict: verdict as BadVerdict },
  ]),
]);
