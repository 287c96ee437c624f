import {
  GuardrailExecutionError,
  InputGuardrailTripwireTriggered,
  MaxTurnsExceededError,
  RunContext,
  Runner,
  Usage,
} from "@openai/agents";
import { withBriefing, withoutBriefings } from "./briefing";
import { desk } from "./desk";
import { BudgetSpent, resolveLimits, withinBudget } from "./limits";
import {
  type Checkpoint,
  type ControlContext,
  MODELS,
  type RunOutcome,
  type RunRequest,
} from "./types";

/** This process's live runs, by conversation. */
const controllers = new Map<string, AbortController>();

/** Ends a conversation's live run, and says whether there was one. */
export function stop(conversationId: string): boolean {
  const controller = controllers.get(conversationId);
  controller?.abort();
  return controller !== undefined;
}

/** Runs the desk within its limits, and streams events. It rejects only to refuse bad limits. */
export async function runLive(request: RunRequest, checkpoint?: Checkpoint): Promise<RunOutcome> {
  const { customerId, plan, conversationId, db } = request;
  const limits = resolveLimits(request.limits);
  const controller = new AbortController();
  const { signal } = controller;
  const usage = new Usage();
  const support = { customerId, plan, conversationId, db, routing: [], signal };

  controllers.set(conversationId, controller);
  try {
    const reply = await streamReply({ ...support, request, limits, usage, checkpoint });
    return { status: "done", reply, usage };
  } catch (error) {
    const status = signal.aborted ? "stopped" : statusFor(error);
    if (status === "failed") console.error(`Run ${request.runId} failed: ${error}`);
    return { status, reply: "", usage };
  } finally {
    if (controllers.get(conversationId) === controller) controllers.delete(conversationId);
  }
}

async function streamReply(context: ControlContext): Promise<string> {
  const { request, limits, signal } = context;
  // The run counts into our own Usage, which is still there when the run has thrown.
  const runContext = new RunContext(context);
  runContext.usage = context.usage;

  const runner = new Runner({ model: MODELS[limits.model as keyof typeof MODELS] });
  const stream = await runner.run(desk, request.text, {
    stream: true,
    context: runContext,
    session: withoutBriefings(request.session),
    maxTurns: limits.maxTurns,
    async callModelInputFilter(call) {
      const modelData = await withinBudget(call);
      return { ...modelData, input: withBriefing(modelData.input, context) };
    },
    signal,
  });
  for await (const delta of stream.toTextStream()) request.onEvent?.({ type: "text", delta });
  await stream.completed;
  // An aborted stream can end as quietly as a finished one.
  signal?.throwIfAborted();
  return stream.finalOutput ?? "";
}

function statusFor(error: unknown): RunOutcome["status"] {
  if (error instanceof GuardrailExecutionError) return statusFor(error.error);
  if (error instanceof InputGuardrailTripwireTriggered) return "blocked";
  if (error instanceof BudgetSpent || error instanceof MaxTurnsExceededError) return "limited";
  return "failed";
}
