import { Agent, run } from "@openai/agents";
import { getServiceStatus } from "./status-tool";

const statusAgent = new Agent({
  name: "Status",
  instructions: "Answer questions about Acme Cloud's services. Look a status up; never guess it.",
  tools: [getServiceStatus],
});

const result = await run(statusAgent, "Is the dashboard working right now?");
const { requests, inputTokens, outputTokens } = result.state.usage;

console.log(result.finalOutput);
console.log(`${requests} requests, ${inputTokens} input tokens, ${outputTokens} output tokens`);
