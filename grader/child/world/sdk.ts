// The real SDK, with its global state kept in hand and a few points of observation added.
import {
  Agent,
  getGlobalTraceProvider,
  OpenAIProvider,
  Runner,
  setDefaultModelProvider,
  setDefaultOpenAIClient,
  setDefaultOpenAIKey,
  setOpenAIAPI,
  setTraceProcessors,
  setTracingDisabled,
  type TracingProcessor,
  tool,
} from "@openai/agents";
import { z } from "zod";
import { type Exports, providePackages } from "../loader/package-modules.ts";
import { BUNDLED_PACKAGES } from "../loader/packages.ts";
import { timersModule } from "./learner-clock.ts";
import type { Activity, ToolTrail, Trail } from "./trail.ts";

export interface SdkObserver {
  /** Sees every trace, whichever processors the learner sets. */
  processor?: TracingProcessor;
  /** The SDK hides a tool's exception from the model and from the span, and so from the learner. */
  onToolError(toolName: string, error: unknown): void;
  /** Is told where agents and tools are made and run. */
  tracker?: Tracker;
}

export interface Tracker {
  trail(): Trail | undefined;
  /** Runs `work` as part of an activity. */
  during<Result>(activity: Activity, work: () => Result): Result;
}

type ToolOptions = Parameters<typeof tool>[0];

let ownProcessors: TracingProcessor[] = [];

export function observeSdk(observer: SdkObserver): void {
  const { processor, tracker } = observer;
  ownProcessors = processor ? [processor] : [];
  const observed: Exports = {
    tool: (options: ToolOptions) => tool(observedTool(options, observer)),
    Agent: tracker ? trackAgents(tracker) : Agent,
    setTraceProcessors: (processors: TracingProcessor[]) =>
      setTraceProcessors([...processors, ...ownProcessors]),
  };
  providePackages((name) => {
    const exports = timersModule(name) ?? BUNDLED_PACKAGES[name]?.();
    return /^@openai\/agents(-core)?$/.test(name) ? { ...exports, ...observed } : exports;
  });

  // Zod compiles a parser for each schema, which never pays for one that each check makes anew.
  z.config({ jitless: true });

  // The SDK's handlers would turn a crash into a bare "Unhandled rejection", and SIGTERM into success.
  getGlobalTraceProvider();
  for (const event of ["beforeExit", "SIGINT", "SIGTERM", "unhandledRejection"]) {
    process.removeAllListeners(event);
  }
}

/** Undoes whatever an earlier load of the learner's code has set globally. */
export function resetSdk(): void {
  setTraceProcessors([...ownProcessors]);
  setTracingDisabled(false);
  setOpenAIAPI("responses");
  setDefaultOpenAIClient(undefined as never);
  setDefaultOpenAIKey(undefined as never);
  setDefaultModelProvider(new OpenAIProvider());
}

/** Gives the `Agent` that a learner's files import. */
function trackAgents({ trail, during }: Tracker): typeof Agent {
  const noted = (agent: Agent): Agent => {
    trail()?.agents.set(agent.name, new Error());
    return agent;
  };
  const { clone } = Agent.prototype;
  Agent.prototype.clone = function (config) {
    return noted(clone.call(this, config));
  };
  Runner.prototype.run = new Proxy(Runner.prototype.run, {
    apply: (run, runner, args) =>
      during({ run: new Error() }, () => Reflect.apply(run, runner, args)),
  });
  return new Proxy(Agent, {
    construct: (target, args, subclass) => noted(Reflect.construct(target, args, subclass)),
  });
}

function observedTool(options: ToolOptions, { onToolError, tracker }: SdkObserver): ToolOptions {
  const execute: unknown = options?.execute;
  if (typeof execute !== "function") return options;
  const name = options.name ?? execute.name;
  tracker?.trail()?.tools.set(name, { execute });
  const observed = async (...args: unknown[]): Promise<unknown> => {
    const call = (): unknown => execute.apply(options, args);
    const tool: ToolTrail = { execute, hasRun: true };
    tracker?.trail()?.tools.set(name, tool);
    try {
      return await (tracker ? tracker.during({ tool }, call) : call());
    } catch (error) {
      onToolError(name, error);
      throw error;
    }
  };
  // A tool with no `name` is called after its function.
  Object.defineProperty(observed, "name", { value: execute.name });
  return { ...options, execute: observed } as ToolOptions;
}
