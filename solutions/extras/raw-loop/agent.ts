import { z } from "zod";
import { tool } from "./tool";
import type { Agent, AgentConfig, Tool } from "./types";

/** A tool as the loop sees it. After a call to a handoff, `target` takes over. */
export interface OfferedTool<Context> extends Tool<Context> {
  target?: Agent<Context>;
}

function handoffTo<Context>(target: Agent<Context>): OfferedTool<Context> {
  const transfer = tool({
    name: `transfer_to_${target.name}`,
    description: target.handoffDescription ?? `Hand the conversation to ${target.name}.`,
    parameters: z.object({}),
    execute: () => ({ assistant: target.name }),
  });
  return { ...transfer, target };
}

/** All that the agent's model may call. To a model, a handoff is one more tool. */
export function offeredTools<Context>(agent: Agent<Context>): OfferedTool<Context>[] {
  return [...agent.tools, ...agent.handoffs.map(handoffTo)];
}

export function defineAgent<Context = unknown>(config: AgentConfig<Context>): Agent<Context> {
  const agent = { ...config, tools: config.tools ?? [], handoffs: config.handoffs ?? [] };
  const names = offeredTools(agent).map(({ definition }) => definition.name);
  const repeated = names.find((name, index) => names.indexOf(name) !== index);
  if (repeated) throw new Error(`${agent.name} has two tools named ${repeated}.`);
  return agent;
}
