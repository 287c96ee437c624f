import { handoff, run } from "@openai/agents";
import { billingAgent, technicalAgent, triageAgent } from "../../03-triage/agents";
import { supportScopeGuardrail } from "../../04-guardrail/guardrail";
import type { SupportMessage, SupportResult } from "./types";

// TODO (stage 2): clone the three agents, so that each specialist can hand back to Triage.
// TODO (stage 3): hide Billing's tool calls and results from Technical.
// TODO (stage 5): stop agents that pass a message back and forth.

/** Answers a message, starting at whichever agent answered the conversation's last one. */
export async function handleSupportMessage(message: SupportMessage): Promise<SupportResult> {
  // TODO (stage 1): start at the agent that holds this conversation.
  // TODO (stage 4): check the message with the guardrail, whichever agent that is.
  throw new Error("TODO: run the agent that holds the conversation in handleSupportMessage");
}
