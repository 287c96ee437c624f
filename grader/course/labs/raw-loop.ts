import type { FunctionTool, ResponseInputItem } from "openai/resources/responses/responses";
import type { z } from "zod";
import type { SupportContext } from "../../../fixtures/acme/support-types.ts";
import { defineStep, exported } from "../step.ts";

export interface ToolConfig<Schema extends z.ZodObject, Context> {
  name: string;
  description: string;
  parameters: Schema;
  execute(input: z.output<Schema>, context: Context): unknown;
}

export interface Tool<Context = unknown> {
  /** What goes in a request's `tools`. */
  definition: FunctionTool;
  /** Takes the arguments as the model wrote them, and gives the text to send back. Never rejects. */
  invoke(argumentsJson: string, context: Context): Promise<string>;
}

export interface AgentConfig<Context = unknown> {
  name: string;
  instructions: string;
  /** Tells another agent's model when to hand off to this one. */
  handoffDescription?: string;
  tools?: Tool<Context>[];
  handoffs?: Agent<Context>[];
  outputType?: z.ZodObject;
  toolChoice?: "auto" | "required" | "none";
}

export interface Agent<Context = unknown> extends AgentConfig<Context> {
  tools: Tool<Context>[];
  handoffs: Agent<Context>[];
}

export interface RunOptions<Context = unknown> {
  context?: Context;
  /** The most model calls that the run may make. 10 by default. */
  maxTurns?: number;
}

export interface Usage {
  requests: number;
  inputTokens: number;
  outputTokens: number;
}

/** In the API's own form: a `message`, `function_call`, `function_call_output` or `reasoning`. */
export type Item = ResponseInputItem;

export interface RunResult<Context = unknown> {
  /** The last reply's text or, when the last agent has an `outputType`, the parsed value. */
  finalOutput: unknown;
  /** All that the run added after the user's message, oldest first. */
  newItems: Item[];
  lastAgent: Agent<Context>;
  usage: Usage;
}

export type RunEvent<Context = unknown> =
  | { type: "text"; delta: string }
  | { type: "item"; item: Item }
  | { type: "done"; result: RunResult<Context> };

export interface DeskResult {
  status: "answered" | "blocked";
  reply: string;
  /** The last agent's name, when answered. */
  handledBy?: string;
  /** Of every request for this message, the classifier's included. */
  usage: Usage;
}

type MakeTool = <Schema extends z.ZodObject, Context = unknown>(
  config: ToolConfig<Schema, Context>,
) => Tool<Context>;
type DefineAgent = <Context = unknown>(config: AgentConfig<Context>) => Agent<Context>;
type Run = <Context>(
  agent: Agent<Context>,
  input: string,
  options?: RunOptions<Context>,
) => Promise<RunResult<Context>>;
type RunStreamed = <Context>(
  agent: Agent<Context>,
  input: string,
  options?: RunOptions<Context>,
) => AsyncIterable<RunEvent<Context>>;
type ErrorClass = new (message?: string) => Error;

export const rawLoopLab = defineStep({
  id: "raw-loop",
  title: "The loop, without the SDK",
  minutes: 150,
  goal: "See what is underneath",
  after: 4,
  talks: true,
  files: {
    "tool.ts": { tool: exported<MakeTool>() },
    "agent.ts": { defineAgent: exported<DefineAgent>() },
    "run.ts": { run: exported<Run>(), runStreamed: exported<RunStreamed>() },
    "desk.ts": {
      handleRawMessage: exported<(text: string, context: SupportContext) => Promise<DeskResult>>(),
    },
    "errors.ts": {
      MaxTurnsExceededError: exported<ErrorClass>(),
      UnknownToolError: exported<ErrorClass>(),
      InvalidOutputError: exported<ErrorClass>(),
    },
    "types.ts": {},
  },
});
