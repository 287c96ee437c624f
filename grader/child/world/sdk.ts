// The real SDK, with its global state kept in hand and two points of observation added.
import {
  getGlobalTraceProvider,
  OpenAIProvider,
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

export interface SdkObserver {
  /** Sees every trace, whichever processors the learner sets. */
  processor?: TracingProcessor;
  /** The SDK hides a tool's exception from the model and from the span, and so from the learner. */
  onToolError(toolName: string, error: unknown): void;
}

type ToolOptions = Parameters<typeof tool>[0];

let ownProcessors: TracingProcessor[] = [];

export function observeSdk({ processor, onToolError }: SdkObserver): void {
  ownProcessors = processor ? [processor] : [];
  const observed: Exports = {
    tool: (options: ToolOptions) => tool(reportingErrors(options, onToolError)),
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

function reportingErrors(
  options: ToolOptions,
  onToolError: SdkObserver["onToolError"],
): ToolOptions {
  const execute: unknown = options?.execute;
  if (typeof execute !== "function") return options;
  const observed = async (...args: unknown[]): Promise<unknown> => {
    try {
      return await execute.apply(options, args);
    } catch (error) {
      onToolError(options.name ?? execute.name, error);
      throw error;
    }
  };
  // A tool with no `name` is called after its function.
  Object.defineProperty(observed, "name", { value: execute.name });
  return { ...options, execute: observed } as ToolOptions;
}
