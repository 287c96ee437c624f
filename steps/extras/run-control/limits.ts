import type { RunContext } from "@openai/agents";
import { type ControlContext, DEFAULT_LIMITS, type Limits, MODELS, RunRefused } from "./types";

/** Fills in the defaults, and refuses what makes no sense. The turn limit can only go down. */
export function resolveLimits(requested: Partial<Limits> = {}): Limits {
  // TODO (stage 1): return the limits, or throw RunRefused.
  throw new Error("TODO: check the caller's limits in resolveLimits");
}

/** The desk's instructions for one model call. The lesson says what the model must be told. */
export function instructionsFor({ context }: RunContext<ControlContext>): string {
  // TODO (stage 1): return the handbook.
  // TODO (stage 3): add the plan, the note and the tokens left.
  throw new Error("TODO: build the instructions in instructionsFor");
}

// TODO (stage 2): write a filter that stops a model call once the budget is spent.
// TODO (stage 6): in that filter, await the checkpoint.
