import { RunContext } from "@openai/agents";
import OpenAI from "openai";
import { gatewayRunner } from "./gateway";
import type { ArenaRow, ArenaTask, Gateway, Score } from "./types";

export async function runArena(gateway: Gateway, tasks: ArenaTask[]): Promise<ArenaRow[]> {
  const runner = gatewayRunner(gateway);
  const client = new OpenAI({ baseURL: gateway.baseURL, apiKey: gateway.apiKey });
  const rows: ArenaRow[] = [];
  for (const task of tasks) {
    const context = new RunContext();
    const passed = await runner
      .run(task.agent, task.prompt, { context })
      .then((result) => task.passes(result.finalOutput))
      .catch(() => false);
    const bare: Score = { passed: false, modelCalls: 0, promptTokens: 0 };
    try {
      const reply = await client.chat.completions.create({
        model: gateway.model,
        messages: [{ role: "user", content: task.prompt }],
      });
      bare.modelCalls = 1;
      bare.promptTokens = reply.usage?.prompt_tokens ?? 0;
      bare.passed = task.passes(reply.choices[0]?.message.content ?? "");
    } catch {
      // Not passed.
    }
    rows.push({
      task: task.name,
      agent: {
        passed,
        modelCalls: context.usage.requests,
        promptTokens: context.usage.inputTokens,
      },
      bare,
    });
  }
  return rows;
}
