import { RunContext, RunState, run } from "@openai/agents";
import { type RefundContext, refundAgent } from "./refund-agent";
import { ApprovalError, type Decision, type Message, type Outcome, type Services } from "./types";

/** Answers a customer's message, or pauses where a refund needs a person. */
export async function start(message: Message, services: Services): Promise<Outcome> {
  // TODO (stage 1): run refundAgent, and return its reply.
  // TODO (stage 2): if it pauses, store its state under a new id, and say what it asks.
  // TODO (stage 4): keep db out of what you store.
  throw new Error("TODO: run the agent, and store a paused run, in start");
}

/** Approves or rejects all that a paused run asks, and lets it go on. Any process may call it. */
export async function decide(
  approvalId: string,
  decision: Decision,
  services: Services,
): Promise<Outcome> {
  // TODO (stage 2): load the state, approve its calls, and resume it with this process's db.
  // TODO (stage 3): handle a rejection, and let only the first decision count.
  // TODO (stage 5): include the usage from before the pause.
  // TODO (stage 6): throw an ApprovalError for an unknown id, or for damaged text.
  throw new Error("TODO: resume the stored run in decide");
}
