import { Agent, type RunContext, run, tool } from "@openai/agents";
import { z } from "zod";
import type { SupportContext } from "../../02-context/context";
import type { Review } from "./review";
import { reviewSubject } from "./worker";

// Written by hand, because asTool() cannot say which part failed.
const workerTool = tool({
  name: "review_subject",
  description: "Have a worker review one subject of the customer's account.",
  parameters: z.object({ subject: z.string().describe("One subject, and nothing of the others") }),
  execute: ({ subject }, runContext?: RunContext<SupportContext>) => {
    if (!runContext) throw new Error("review_subject runs only inside a run.");
    return reviewSubject(subject, runContext);
  },
});

const orchestrator = new Agent<SupportContext>({
  name: "Orchestrator",
  instructions: [
    "Prepare an account review. Call review_subject once for each subject, all in one reply.",
    "Then write one answer from every result. Where a part is missing, say that it is missing.",
  ].join("\n"),
  tools: [workerTool],
});

/** The model reads the subjects from the message, so it chooses how many workers run. */
export async function reviewAccount(
  text: string,
  context: SupportContext,
): Promise<Review & { lastAgent: string | undefined }> {
  const result = await run(orchestrator, text, { context });
  return {
    answer: result.finalOutput ?? "",
    usage: result.state.usage,
    lastAgent: result.lastAgent?.name,
  };
}
