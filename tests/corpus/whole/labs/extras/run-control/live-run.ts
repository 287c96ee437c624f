import {
  GuardrailExecutionError,
  InputGuardrailTripwireTriggered,
  MaxTurnsExceededError,
  RunContext,
  Runner,
} from "@openai/agents";
import { desk } from "./desk";
import { gate, OverBudget, resolveLimits, totals } from "./limits";
import {
  type Checkpoint,
  type ControlContext,
  MODELS,
  type RunOutcome,
  type RunRequest,
} from "./types";

const live = new Map<AbortController, string>();

/** Ends a conversation's live run, and says whether there was one. */
export function stop(conversationId: string): boolean {
  const found = [...live].filter(([, id]) => id === conversationId);
  for (const [controller] of found) controller.abort();
  return found.length > 0;
}

function statusOf(error: unknown): RunOutcome["status"] {
  if (error instanceof GuardrailExecutionError) return statusOf(error.error);
  if (error instanceof InputGuardrailTripwireTriggered) return "blocked";
  return error instanceof OverBudget || error instanceof MaxTurnsExceededError
    ? "limited"
    : "failed";
}

/** Runs the desk within its limits, and streams events. It rejects only to refuse bad limits. */
export async function runLive(request: RunRequest, checkpoint?: Checkpoint): Promise<RunOutcome> {
  const limits = resolveLimits(request.limits);
  const { customerId, plan, conversationId, db, session } = request;
  const controller = new AbortController();
  const { signal } = controller;
  const context = new RunContext<ControlContext>();
  context.context = {
    customerId,
    plan,
    conversationId,
    db,
    routing: [],
    signal,
    request,
    limits,
    checkpoint,
    usage: context.usage,
  };
  const end = (status: RunOutcome["status"], reply = "") => ({
    status,
    reply,
    usage: totals(context.usage),
  });
  live.set(controller, conversationId);
  try {
    const runner = new Runner({ model: MODELS[limits.model as keyof typeof MODELS] });
    const stream = await runner.run(desk, request.text, {
      stream: true,
      context,
      session,
      signal,
      maxTurns: limits.maxTurns,
      callModelInputFilter: gate,
    });
    for await (const delta of stream.toTextStream()) request.onEvent?.({ type: "text", delta });
    await stream.completed;
    return signal.aborted ? end("stopped") : end("done", stream.finalOutput ?? "");
  } catch (error) {
    const status = signal.aborted ? "stopped" : statusOf(error);
    controller.abort();
    return end(status);
  } finally {
    live.delete(controller);
  }
}
