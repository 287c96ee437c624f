import { Runner, withTrace } from "@openai/agents";
import type { SupportContext } from "../02-context/context.js";
import { triageAgent } from "./agents.js";

const runner = new Runner();
export async function routesCorrectly(
  text: string,
  expected: "Billing" | "Technical",
  context: SupportContext,
): Promise<boolean> {
  const before = context.routing.length;
  return withTrace("routing eval", async () => {
    const stream = await runner.run(triageAgent, text, { context, stream: true });
    for await (const _ of stream);
    await stream.completed;
    const [first, ...rest] = context.routing.slice(before);
    return (
      stream.lastAgent?.name === expected &&
      first?.to === expected &&
      !rest.length &&
      first.reason.trim() !== ""
    );
  });
}
