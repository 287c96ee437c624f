import type { Agent, AgentConfig } from "./types";

export function defineAgent<Context = unknown>(config: AgentConfig<Context>): Agent<Context> {
  // TODO (stage 2): fill in the missing lists.
  // TODO (stage 4): refuse two tools with the same name.
  throw new Error("TODO: check the config and return an Agent in defineAgent");
}
