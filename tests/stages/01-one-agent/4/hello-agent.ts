import { Agent, run } from "@openai/agents";
import { getServiceStatus } from "./status-tool";

const agent = new Agent({
  name: "Status",
  instructions: "Answer questions about Acme Cloud's services.",
  tools: [getServiceStatus],
});

const result = await run(agent, "Is the dashboard working?");
console.log(result.finalOutput);
console.log("Input tokens:", result.state.usage.inputTokens);
