import { Runner } from "@openai/agents";
import type { SupportContext } from "../02-context/context.ts";
import { triageAgent } from "./agents.ts";

export async function routesCorrectly(
  t: string,
  e: "Billing" | "Technical",
  context: SupportContext,
): Promise<boolean> {
  const n = context.routing.length;
  const r = await new Runner().run(triageAgent, [{ role: "user", content: t }], { context });
  return (
    r.lastAgent?.name === e &&
    context.routing.slice(n).some((x) => x.to === e && /\S/.test(x.reason))
  );
}
