import type { RunContext } from "@openai/agents";
import { type ControlContext, DEFAULT_LIMITS, type Limits, MODELS, RunRefused } from "./types";

/** Fills in the defaults, and refuses what makes no sense. The turn cap can only go down. */
export function resolveLimits(requested: Partial<Limits> = {}): Limits {
  throw new Error("TODO: check the caller's limits in resolveLimits");
}

/** The desk's instructions for one model call. The lesson says what the model must be told. */
export function instructionsFor({ context }: RunContext<ControlContext>): string {
  throw new Error("TODO: build the instructions in instructionsFor");
}

// TODO: write what stands before every model call: the budget and the checkpoint.
