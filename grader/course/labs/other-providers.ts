import type { Runner, Tool } from "@openai/agents";
import { defineStep, exported } from "../step.ts";

/** A service that speaks Chat Completions. */
export interface Gateway {
  baseURL: string;
  apiKey: string;
  /** The gateway's name for the model. */
  model: string;
}

/** One Markdown page of the product docs. */
export interface Doc {
  filename: string;
  text: string;
}

export interface ArenaTask {
  name: string;
  /** An agent with any kind of output. */
  agent: Parameters<Runner["run"]>[0];
  prompt: string;
  /** Judges a run's final output, or the text of the bare client's reply. */
  passes(output: unknown): boolean;
}

export interface Score {
  passed: boolean;
  /** The requests that the gateway answered. One that it refused costs nothing. */
  modelCalls: number;
  promptTokens: number;
}

export interface ArenaRow {
  /** The task's name. */
  task: string;
  agent: Score;
  bare: Score;
}

export const otherProvidersLab = defineStep({
  id: "other-providers",
  title: "Other providers",
  minutes: 75,
  goal: "See what is underneath",
  after: 7,
  talks: true,
  files: {
    "gateway.ts": { gatewayRunner: exported<(gateway: Gateway) => Runner>() },
    "docs-tool.ts": { docsSearchTool: exported<(docs: Doc[]) => Tool>() },
    "arena.ts": {
      runArena: exported<(gateway: Gateway, tasks: ArenaTask[]) => Promise<ArenaRow[]>>(),
    },
    "tasks.ts": { arenaTasks: exported<(docs: Doc[]) => ArenaTask[]>() },
    "types.ts": {},
  },
});
