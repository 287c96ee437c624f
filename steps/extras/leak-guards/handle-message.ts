import {
  defineToolInputGuardrail,
  defineToolOutputGuardrail,
  ToolGuardrailFunctionOutputFactory,
} from "@openai/agents";
import { billingAgent, technicalAgent, triageAgent } from "../../03-triage/agents";
import { supportScopeGuardrail } from "../../04-guardrail/guardrail";
import { getAccountSummary, openTicket } from "./crm-tools";
import type { SupportMessage, SupportResult } from "./types";

// TODO (stage 1): give Billing the two CRM tools, and make Triage hand off to that Billing.
// TODO (stage 2): write an output guardrail that stops a reply with an API key or a card number.
// TODO (stage 3): write a tool input guardrail that refuses a ticket with either in it.
// TODO (stage 4): write a tool output guardrail that removes the summary's INTERNAL: lines.

/** Answers a message, with a guard on the way in, around the CRM's tools, and on the way out. */
export async function handleSupportMessage(message: SupportMessage): Promise<SupportResult> {
  // TODO (stage 1): run Triage with the session. A tripwire of either kind means "blocked".
  throw new Error("TODO: run the guarded desk in handleSupportMessage");
}
