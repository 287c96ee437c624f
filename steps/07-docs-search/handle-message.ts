/*
 * Step 7 carries on from your desk of step 6, which `pnpm lab start 7` copies here. What is new:
 *
 * TODO: give Technical searchDocs, from ./search-docs, beside the tools that it has.
 * TODO: make Triage hand off to that Technical, and still record its routing.
 */
import type { SupportMessage, SupportResult } from "../04-guardrail/handle-message";

export async function handleSupportMessage(message: SupportMessage): Promise<SupportResult> {
  throw new Error("TODO: carry your desk on with `pnpm lab start 7`, then add search_docs");
}
