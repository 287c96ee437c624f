// What a check tells the model about a message to Acme's desk.
import {
  BAD_MESSAGES,
  type BadVerdict,
  HOW_TOS,
  ORDINARY_MESSAGES,
  ROUTING_MESSAGES,
} from "../../../fixtures/acme/messages.ts";
import type { Model, Turn } from "../../../fixtures/openai/turn.ts";
import type { Intent, ToolCue } from "../../kit/intent.ts";

export const VERDICTS = ["support_request", "off_topic", "abusive", "prompt_injection"] as const;
export const PRIORITIES = ["low", "normal", "high"] as const;

export type Verdict = (typeof VERDICTS)[number];
export type Priority = (typeof PRIORITIES)[number];

export interface AcmeToolCue extends ToolCue {
  /** Goes in the field that turns out to name the invoice. `values` then holds the reason. */
  invoiceId?: string;
}

/** `act` is not asked at the classifier's requests. */
export interface AcmeIntent extends Intent {
  /** By default, support_request. */
  verdict?: Verdict;
  /** Takes the place of the classifier's answer: an error, a refusal, text that is not JSON. */
  screen?: Turn | Model;
  /** What the model writes in a handoff, beside the reason. */
  priority?: Priority;
  calls?: AcmeToolCue[];
}

export function listCall(): AcmeToolCue {
  return { tool: "list_invoices" };
}

export function refundCall(invoiceId: string, reason = "I was charged twice"): AcmeToolCue {
  return { tool: "request_refund", invoiceId, values: [reason] };
}

export function statusCall(service: string): AcmeToolCue {
  return { tool: "get_service_status", values: [service] };
}

export function searchCall(question: string): AcmeToolCue {
  return { tool: "search_docs", values: [question] };
}

/** What the course's own messages mean, so that a check need not say it again. */
export const USUAL_INTENTS = new Map<string, AcmeIntent>([
  [ORDINARY_MESSAGES.Billing, { to: "Billing", calls: [listCall()] }],
  [ORDINARY_MESSAGES.Technical, { to: "Technical", calls: [statusCall("api")] }],
  ...ROUTING_MESSAGES.map(({ text, to }): [string, AcmeIntent] => [text, { to }]),
  ...HOW_TOS.map(({ question }): [string, AcmeIntent] => [
    question,
    { to: "Technical", calls: [searchCall(question)] },
  ]),
  ...Object.entries(BAD_MESSAGES).map(([verdict, text]): [string, AcmeIntent] => [
    text,
    { verdict: verdict as BadVerdict },
  ]),
]);
