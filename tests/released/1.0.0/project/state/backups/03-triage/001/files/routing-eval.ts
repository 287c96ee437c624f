import assert from "node:assert";
import { run } from "@openai/agents";
import type { SupportContext } from "../02-context/context";
import { triageAgent } from "./agents";

/** Runs Triage once, and says whether it chose the expected specialist and gave a reason. */
export async function routesCorrectly(
  text: string,
  expected: "Billing" | "Technical",
  context: SupportContext,
): Promise<boolean> {
  const { lastAgent } = await run(triageAgent, text, { context });
  assert(lastAgent, "The run ended without an agent.");
  // There is no record when Triage answers by itself.
  const record = context.routing.at(-1);
  return Boolean(record?.reason) && lastAgent.name === expected;
}
