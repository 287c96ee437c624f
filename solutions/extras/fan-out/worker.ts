import { Agent, type RunContext, run } from "@openai/agents";
import { getServiceStatus } from "../../01-one-agent/status-tool";
import { listInvoices } from "../../02-context/billing-tools";
import type { SupportContext } from "../../02-context/context";

/** A lookup and an answer, with one to spare. The outer run's cap does not reach a nested run. */
const MAX_WORKER_TURNS = 3;

// It can only read: a review has no business filing refunds.
const worker = new Agent<SupportContext>({
  name: "Worker",
  instructions: "Look up the one subject that you are given, and report what you find.",
  tools: [listInvoices, getServiceStatus],
});

/** One subject's part of a review. It never rejects, so a failure costs only this part. */
export async function reviewSubject(
  subject: string,
  runContext: RunContext<SupportContext>,
): Promise<string> {
  try {
    // Sharing the RunContext, and not just the object inside it, adds this run's usage to it.
    const result = await run(worker, subject, { context: runContext, maxTurns: MAX_WORKER_TURNS });
    return `${subject}: ${result.finalOutput}`;
  } catch (error) {
    console.error(`The worker for "${subject}" failed: ${error}`);
    return `${subject}: this part is missing, because it could not be looked up.`;
  }
}
