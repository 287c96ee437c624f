import {
  defineToolInputGuardrail,
  defineToolOutputGuardrail,
  ToolGuardrailFunctionOutputFactory,
} from "@openai/agents";
import { billingAgent, technicalAgent, triageAgent } from "../../03-triage/agents";
import { supportScopeGuardrail } from "../../04-guardrail/guardrail";
import { getAccountSummary, openTicket } from "./crm-tools";
import type { SupportMessage, SupportResult } from "./types";

// TODO: write an output guardrail that stops a reply with an API key or a card number in it.
// TODO: write a tool input guardrail that refuses a ticket with either in it.
// TODO: write a tool output guardrail that keeps the summary's INTERNAL: lines from the model.
// TODO: give Billing the two CRM tools, guarded.

/** Answers a message, with a guard on the way in, around the CRM's tools, and on the way out. */
export async function handleSupportMessage(message: SupportMessage): Promise<SupportResult> {
  // TODO: run Triage with the session. A tripwire of either kind means "blocked".
  throw new Error("TODO: run the guarded desk in handleSupportMessage");
}
