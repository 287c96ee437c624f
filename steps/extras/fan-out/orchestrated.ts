import { Agent, run, tool } from "@openai/agents";
import { getServiceStatus } from "../../01-one-agent/status-tool";
import { listInvoices } from "../../02-context/billing-tools";
import type { SupportContext } from "../../02-context/context";
import type { Review } from "./review";

// TODO (stage 1): make a worker agent with listInvoices and getServiceStatus.
// TODO (stage 1): make the tool review_subject, which runs the worker on one subject.
// TODO (stage 1): make an agent named Orchestrator, whose only tool is review_subject.
// TODO (stage 2): count the workers' usage in the review's.
// TODO (stage 3): limit a worker's turns, and say which part is missing when it fails.

/** Reviews whichever subjects the message names. `lastAgent` is the name of the one that answered. */
export async function reviewAccount(
  text: string,
  context: SupportContext,
): Promise<Review & { lastAgent: string | undefined }> {
  throw new Error("TODO: run the orchestrator in reviewAccount");
}
