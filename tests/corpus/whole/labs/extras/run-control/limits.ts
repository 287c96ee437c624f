import type { CallModelInputFilter, RunContext } from "@openai/agents";
import {
  type ControlContext,
  DEFAULT_LIMITS,
  type Limits,
  MODELS,
  RunRefused,
  type Totals,
} from "./types";

export class OverBudget extends Error {}

export const totals = ({ requests, inputTokens, outputTokens }: Totals): Totals => ({
  requests,
  inputTokens,
  outputTokens,
});
const left = ({ limits, usage }: ControlContext) =>
  limits.maxTokens - usage.inputTokens - usage.outputTokens;

/** Fills in the defaults, and refuses what makes no sense. The turn cap can only go down. */
export function resolveLimits(requested: Partial<Limits> = {}): Limits {
  const {
    maxTokens = DEFAULT_LIMITS.maxTokens,
    maxTurns = DEFAULT_LIMITS.maxTurns,
    model = DEFAULT_LIMITS.model,
  } = requested;
  if (!(maxTokens >= 0 && maxTurns >= 0 && Object.hasOwn(MODELS, model))) {
    throw new RunRefused("bad-limits", "Limits must be 0 or more, and the model a known one.");
  }
  return { maxTokens, maxTurns: Math.min(maxTurns, DEFAULT_LIMITS.maxTurns), model };
}

/** The desk's instructions for one model call: the handbook, the plan and the tokens left. */
export function instructionsFor({ context }: RunContext<ControlContext>): string {
  const { handbook, note } = context.request;
  return [
    handbook,
    `Plan: ${context.plan}`,
    note && `Note: ${note}`,
    `Tokens left: ${Math.max(0, left(context))}`,
  ]
    .filter(Boolean)
    .join("\n\n");
}

export const gate: CallModelInputFilter = async ({ modelData, context }) => {
  const control = context as ControlContext;
  if (left(control) <= 0) throw new OverBudget();
  await control.checkpoint?.(totals(control.usage));
  control.signal?.throwIfAborted();
  return modelData;
};
