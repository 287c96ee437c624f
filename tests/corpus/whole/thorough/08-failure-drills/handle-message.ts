import {
  InputGuardrailTripwireTriggered,
  ModelBehaviorError,
  Runner,
  type Session,
  type Usage,
  withTrace,
} from "@openai/agents";
import type { Plan, SupportContext, SupportDb } from "../02-context/context.js";
import { TRACE_SENSITIVE_DATA } from "../05-tracing/handle-message.js";
import { trimHistory } from "../06-sessions/history-budget.js";
import { createFrontDesk } from "../07-docs-search/desk.js";

export interface SupportMessage {
  customerId: string;
  plan: Plan;
  conversationId: string;
  text: string;
  db: SupportDb;
  session: Session;
  signal: AbortSignal;
  maxTurns?: number;
}

export interface SupportResult {
  status: "answered" | "blocked" | "escalated" | "unavailable";
  reply: string;
  handledBy?: string;
  routing?: SupportContext["routing"];
  usage?: Usage;
}

const runner = new Runner({ traceIncludeSensitiveData: TRACE_SENSITIVE_DATA });
const frontDesk = createFrontDesk(runner);

const DEFAULT_MAX_TURNS = 12;
const REPLIES = {
  blocked: "Sorry, I can only help with your Acme Cloud account and services.",
  escalated: "I could not finish this myself, so I am passing it to a colleague.",
  unavailable: "Something went wrong on our side. Please try again in a few minutes.",
};

/** The desk's one entry point. It never rejects. */
export async function handleSupportMessage(message: SupportMessage): Promise<SupportResult> {
  const {
    customerId,
    plan,
    conversationId,
    db,
    text,
    session,
    signal,
    maxTurns = DEFAULT_MAX_TURNS,
  } = message;
  const context: SupportContext = { customerId, plan, conversationId, db, routing: [], signal };
  let gaveUp = false;
  const giveUp = ({ error }: { error: Error }) => {
    console.warn("[desk] escalating", error);
    gaveUp = true;
    return { finalOutput: REPLIES.escalated };
  };
  try {
    return await withTrace(
      "Acme support desk",
      async (): Promise<SupportResult> => {
        const stream = await runner.run(frontDesk, text, {
          context,
          session,
          signal,
          maxTurns,
          stream: true,
          sessionInputCallback: trimHistory,
          errorHandlers: { maxTurns: giveUp, modelRefusal: giveUp },
        });
        for await (const event of stream) {
          if (event.type === "agent_updated_stream_event")
            console.log("[debug] now with", event.agent.name);
        }
        await stream.completed;
        signal.throwIfAborted();
        if (!stream.finalOutput) throw new Error("The run ended without an answer");
        return {
          status: gaveUp ? "escalated" : "answered",
          reply: stream.finalOutput,
          handledBy: stream.lastAgent?.name,
          routing: context.routing,
          usage: stream.state.usage,
        };
      },
      { groupId: conversationId, metadata: { customer_plan: plan } },
    );
  } catch (error) {
    if (error instanceof InputGuardrailTripwireTriggered)
      return { status: "blocked", reply: REPLIES.blocked };
    console.error("[desk] failed", error);
    const status = error instanceof ModelBehaviorError ? "escalated" : "unavailable";
    return { status, reply: REPLIES[status], routing: context.routing };
  }
}
