/*
 * Step 7 starts from your code of step 6, which `pnpm lab start 7` copies here.
 *
 * TODO (stage 4): make a copy of Technical that also has searchDocs, from ./search-docs.
 * TODO (stage 4): make Triage hand off to that copy.
 */
import type { SupportMessage, SupportResult } from "../04-guardrail/handle-message";

export async function handleSupportMessage(message: SupportMessage): Promise<SupportResult> {
  throw new Error("TODO: copy your code of step 6 with `pnpm lab start 7`, then add search_docs");
}
