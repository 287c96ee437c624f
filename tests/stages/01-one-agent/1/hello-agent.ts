import { Agent, run } from "@openai/agents";

const agent = new Agent({
  name: "Status",
  instructions: "Answer questions about Acme Cloud's services.",
});

const result = await run(agent, "Is the dashboard working?");
console.log(result.finalOutput);
