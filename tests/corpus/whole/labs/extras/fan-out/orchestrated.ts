import { Agent, RunContext, run, tool } from "@openai/agents";
import { z } from "zod";
import type { SupportContext } from "../../02-context/context";
import type { Review } from "./review";
import { work } from "./worker";

type ReviewContext = SupportContext & { gaps: string[] };

const reviewSubject = tool({
  name: "review_subject",
  description: "Review one subject of the account. Call it once for each subject.",
  parameters: z.object({ subject: z.string().describe("One subject, and nothing else") }),
  async execute({ subject }, runContext?: RunContext<ReviewContext>) {
    if (!runContext) throw new Error("review_subject needs a context.");
    const part = await work(subject, runContext);
    if (!part.ok) runContext.context.gaps.push(part.text);
    return part.text;
  },
});

const orchestrator = new Agent<ReviewContext>({
  name: "Orchestrator",
  instructions:
    "Call review_subject for every subject named, all at once. Then report all that came back.",
  tools: [reviewSubject],
});

/** Reviews whichever subjects the message names. `lastAgent` is the name of the one that answered. */
export async function reviewAccount(
  text: string,
  context: SupportContext,
): Promise<Review & { lastAgent: string | undefined }> {
  const shared = new RunContext<ReviewContext>({ ...context, gaps: [] });
  const result = await run(orchestrator, text, { context: shared });
  const said = result.finalOutput ?? "";
  const unsaid = shared.context.gaps.filter((gap) => !said.includes(gap));
  return {
    answer: [said, ...unsaid].join("\n"),
    usage: shared.usage,
    lastAgent: result.lastAgent?.name,
  };
}
