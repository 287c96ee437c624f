import { run } from "@openai/agents";
import type { SupportContext } from "../02-context/context";
import { triageAgent } from "./agents";

/** Runs Triage once, and says whether it chose the expected specialist and gave a reason. */
export async function routesCorrectly(
  text: string,
  expected: "Billing" | "Technical",
  context: SupportContext,
): Promise<boolean> {
  const result = await run(triageAgent, text, { context });
  return (
    result.lastAgent?.name === expected &&
    Boolean(context.routing.at(-1)?.reason)
  );
}
