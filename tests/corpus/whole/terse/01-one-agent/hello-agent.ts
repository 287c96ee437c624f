import { Agent, run } from "@openai/agents";
import { getServiceStatus as t } from "./status-tool.ts";

async function main() {
  const a = new Agent({
    name: "h",
    model: "gpt-4.1-mini",
    instructions: () => "Terse.",
    tools: [t],
  });
  const r = await run(a, "webhooks: alive?", { maxTurns: 2 });
  const u = r.state.usage;
  process.stdout.write(
    JSON.stringify({ a: r.finalOutput, n: u.requests, in: u.inputTokens, out: u.outputTokens }) +
      "\n",
  );
  process.exit(0);
}
main();
