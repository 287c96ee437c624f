import type { CallModelInputFilter, RunContext } from "@openai/agents";
import { z } from "zod";
import { type ControlContext, DEFAULT_LIMITS, type Limits, MODELS, RunRefused } from "./types";

const RequestedLimits = z.object({
  maxTokens: z.int().nonnegative().default(DEFAULT_LIMITS.maxTokens),
  maxTurns: z.int().nonnegative().default(DEFAULT_LIMITS.maxTurns),
  model: z.enum(Object.keys(MODELS)).default(DEFAULT_LIMITS.model),
});

export class BudgetSpent extends Error {}

/** Fills in the defaults, and refuses what makes no sense. The turn cap can only go down. */
export function resolveLimits(requested: Partial<Limits> = {}): Limits {
  const { data, error } = RequestedLimits.safeParse(requested);
  if (error) throw new RunRefused("bad-limits", z.prettifyError(error));
  return { ...data, maxTurns: Math.min(data.maxTurns, DEFAULT_LIMITS.maxTurns) };
}

export function tokensLeft({ limits, usage }: ControlContext): number {
  return limits.maxTokens - usage.totalTokens;
}

/** Only what is the same for every call and every customer, so that it can be cached. */
export function instructionsFor({ context }: RunContext<ControlContext>): string {
  return context.request.handbook;
}

/** Stands before every model call. A nested run inherits no filter, so each is given this one. */
export const withinBudget: CallModelInputFilter = async ({ modelData, context }) => {
  const control = context as ControlContext;
  if (tokensLeft(control) <= 0) throw new BudgetSpent("The run's token budget is spent.");
  await control.checkpoint?.(control.usage);
  return modelData;
};
