import { RunContext, RunState, run } from "@openai/agents";
import { type RefundContext, refundAgent } from "./refund-agent";
import { ApprovalError, type Decision, type Message, type Outcome, type Services } from "./types";

/** Answers a customer's message, or pauses where a refund needs a person. */
export async function start(message: Message, services: Services): Promise<Outcome> {
  // TODO: run refundAgent. If it pauses, store its state under a new id, and say what it asks.
  throw new Error("TODO: run the agent, and store a paused run, in start");
}

/** Approves or rejects all that a paused run asks, and lets it go on. Any process may call it. */
export async function decide(
  approvalId: string,
  decision: Decision,
  services: Services,
): Promise<Outcome> {
  // TODO: load the state, record the decision, and resume the run with this process's db.
  throw new Error("TODO: resume the stored run in decide");
}
