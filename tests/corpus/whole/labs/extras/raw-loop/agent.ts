import type { Agent, AgentConfig } from "./types";

export const handoffName = (agent: { name: string }) =>
  `transfer_to_${agent.name.replace(/[^a-zA-Z0-9_-]/g, "_")}`;

export function defineAgent<Context = unknown>(config: AgentConfig<Context>): Agent<Context> {
  const tools = config.tools ?? [];
  const handoffs = config.handoffs ?? [];
  const names = [...tools.map((t) => t.definition.name), ...handoffs.map(handoffName)];
  const twice = names.find((name, i) => names.indexOf(name) !== i);
  if (twice) throw new Error(`${config.name} has two tools named ${twice}`);
  return { ...config, tools, handoffs };
}
