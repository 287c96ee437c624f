// A customer who keeps writing. The turns are mostly prose, on which even a rough estimate of
// tokens is good enough, so that a budget fails for ignoring size and not for rounding it.
import type { AgentInputItem } from "@openai/agents";
import { type AcmeIntent, listCall, statusCall } from "../acme/intent.ts";
import { assistantItem, callItem, resultItem, userItem } from "./items.ts";

export const LONG_CONVERSATION_TURNS = 40;

const BILLING_EVERY = 5;
const SERVICES = ["API", "dashboard", "webhooks"];

/** The customer's message in one turn, counted from 1. No two are alike. */
export function messageOfTurn(turn: number): string {
  const question =
    turn % BILLING_EVERY === 1
      ? "Can you show me my invoices?"
      : `Is the ${SERVICES[turn % SERVICES.length]} service having an outage right now?`;
  return (
    `${question} This is message ${turn} from me today. My colleagues have been asking about ` +
    "this throughout the morning, and I promised that I would find out everything before our " +
    "afternoon meeting, because several people are waiting to continue with their work. " +
    "Whatever you can tell me would therefore be appreciated by everybody here."
  );
}

export function intentOfTurn(turn: number): AcmeIntent {
  if (turn % BILLING_EVERY === 1) return { to: "Billing", calls: [listCall()] };
  return { to: "Technical", calls: [statusCall(SERVICES[turn % SERVICES.length] ?? "")] };
}

/** A whole turn as a run would have stored it, for checks that need a long past and no wait. */
export function storedTurn(turn: number, message = messageOfTurn(turn)): AgentInputItem[] {
  const callId = `call_turn_${turn}`;
  const report =
    "Everything appears to be working normally at the moment, according to engineering.";
  return [
    userItem(message),
    callItem(callId, "get_service_status", { service: "api" }),
    resultItem(callId, "get_service_status", report),
    {
      ...assistantItem(
        `${report} Please write again whenever something changes for your colleagues.`,
      ),
      id: `msg_turn_${turn}`,
    },
  ];
}

/** Stored turns `first` to `last`, both included. */
export function storedTurns(first: number, last: number): AgentInputItem[] {
  return Array.from({ length: last - first + 1 }, (_, index) => storedTurn(first + index)).flat();
}

const LOG_LINE = "WARNING connection to the upstream server was interrupted, retrying the request";
const TOKENS_PER_LOG_LINE = 16;

/** A message with a pasted log of about so many tokens. */
export function messageWithLog(tokens: number): string {
  const length = Math.floor(tokens / TOKENS_PER_LOG_LINE);
  const lines = Array.from({ length }, (_, line) => `${LOG_LINE} (${line})`);
  return `Is the API having an outage right now? Here is our log:\n${lines.join("\n")}`;
}
