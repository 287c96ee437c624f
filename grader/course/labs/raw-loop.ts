import type { z } from "zod";
import type { SupportContext } from "../../../fixtures/acme/support-types.ts";
import type {
  Agent,
  AgentConfig,
  DeskResult,
  RunEvent,
  RunOptions,
  RunResult,
  Tool,
  ToolConfig,
} from "../../../solutions/extras/raw-loop/types.ts";
import { defineStep, exported } from "../contract/define-step.ts";

export type * from "../../../solutions/extras/raw-loop/types.ts";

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
  minutes: 280,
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
