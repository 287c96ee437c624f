import { RunContext } from "@openai/agents";
import { gatewayClient, gatewayRunner } from "./gateway";
import type { ArenaRow, ArenaTask, Gateway, Score } from "./types";

async function scoreAgent(gateway: Gateway, task: ArenaTask): Promise<Score> {
  // A run that throws gives no result, but a context of our own still has its usage.
  const context = new RunContext();
  let passed = false;
  try {
    const result = await gatewayRunner(gateway).run(task.agent, task.prompt, { context });
    passed = task.passes(result.finalOutput);
  } catch (error) {
    console.error(`The agent failed at "${task.name}": ${error}`);
  }
  return { passed, modelCalls: context.usage.requests, promptTokens: context.usage.inputTokens };
}

async function scoreBareClient(gateway: Gateway, task: ArenaTask): Promise<Score> {
  const score: Score = { passed: false, modelCalls: 0, promptTokens: 0 };
  try {
    const { choices, usage } = await gatewayClient(gateway).chat.completions.create({
      model: gateway.model,
      messages: [{ role: "user", content: task.prompt }],
    });
    score.modelCalls = 1;
    score.promptTokens = usage?.prompt_tokens ?? 0;
    score.passed = task.passes(choices[0]?.message.content);
  } catch (error) {
    console.error(`The bare client failed at "${task.name}": ${error}`);
  }
  return score;
}

export async function runArena(gateway: Gateway, tasks: ArenaTask[]): Promise<ArenaRow[]> {
  const rows: ArenaRow[] = [];
  for (const task of tasks) {
    const agent = await scoreAgent(gateway, task);
    const bare = await scoreBareClient(gateway, task);
    rows.push({ task: task.name, agent, bare });
  }
  return rows;
}
