import { Agent, run, tool } from "@openai/agents";
import { getServiceStatus } from "../../01-one-agent/status-tool";
import { listInvoices } from "../../02-context/billing-tools";
import type { SupportContext } from "../../02-context/context";
import type { Review } from "./review";

// TODO: make a worker agent with listInvoices and getServiceStatus. Part 2 needs it too.
// TODO: make the tool review_subject, which runs the worker on one subject.
// TODO: make an agent named Orchestrator, whose only tool is review_subject.

/** Reviews whichever subjects the message names. `lastAgent` is the name of the one that answered. */
export async function reviewAccount(
  text: string,
  context: SupportContext,
): Promise<Review & { lastAgent: string | undefined }> {
  throw new Error("TODO: run the orchestrator in reviewAccount");
}
