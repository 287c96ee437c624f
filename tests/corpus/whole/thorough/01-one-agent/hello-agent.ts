import { Agent, Runner, withTrace } from "@openai/agents";
import { getServiceStatus } from "./status-tool.js";

const agent = new Agent({
  name: "Status helper",
  instructions:
    "You work on Acme Cloud's support desk. When someone asks about a service, always check the status tool before you answer, and never guess. Keep it short and friendly.",
  tools: [getServiceStatus],
});

const runner = new Runner();
await withTrace("hello", async () => {
  const stream = await runner.run(
    agent,
    "Hi there, our deliveries seem late today. Are webhooks having trouble right now?",
    { stream: true },
  );
  for await (const chunk of stream.toTextStream()) process.stdout.write(chunk);
  await stream.completed;
  process.stdout.write("\n");
  const { requests, inputTokens, outputTokens } = stream.state.usage;
  console.table({ requests, inputTokens, outputTokens });
});
