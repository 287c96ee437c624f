import { handoff, run } from "@openai/agents";
import { billingAgent, technicalAgent, triageAgent } from "../../03-triage/agents";
import { supportScopeGuardrail } from "../../04-guardrail/guardrail";
import type { SupportMessage, SupportResult } from "./types";

// TODO: clone the three agents, so that each specialist can hand back to Triage.
// TODO: keep Billing's tool results from Technical.
// TODO: stop agents that pass a message to and fro.

/** Answers a message, starting at whichever agent answered the conversation's last one. */
export async function handleSupportMessage(message: SupportMessage): Promise<SupportResult> {
  // TODO: start at the agent that holds this conversation, and screen the message whoever that is.
  throw new Error("TODO: run the agent that holds the conversation in handleSupportMessage");
}
