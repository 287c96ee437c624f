import type { Agent, AgentConfig } from "./types";

export function defineAgent<Context = unknown>(config: AgentConfig<Context>): Agent<Context> {
  // TODO: fill in the missing lists, and refuse two tools of one name.
  throw new Error("TODO: check the config and return an Agent in defineAgent");
}
