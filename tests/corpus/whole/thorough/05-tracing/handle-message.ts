import {
  InputGuardrailTripwireTriggered,
  Runner,
  type Session,
  type Usage,
  withTrace,
} from "@openai/agents";
import type { Plan, SupportContext, SupportDb } from "../02-context/context.js";
import { triageAgent } from "../03-triage/agents.js";
import { createScopeGuardrail } from "../04-guardrail/guardrail.js";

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

export const TRACE_SENSITIVE_DATA: boolean = false;

const runner = new Runner({ traceIncludeSensitiveData: TRACE_SENSITIVE_DATA });
const frontDesk = triageAgent.clone({ inputGuardrails: [createScopeGuardrail(runner)] });

/** The desk's one entry point: screens a customer's message, then routes and answers it. */
export async function handleSupportMessage(message: SupportMessage): Promise<SupportResult> {
  const { customerId, plan, conversationId, db, text } = message;
  const context: SupportContext = { customerId, plan, conversationId, db, routing: [] };
  try {
    return await withTrace(
      "Acme support desk",
      async (): Promise<SupportResult> => {
        const stream = await runner.run(frontDesk, text, { context, stream: true });
        for await (const event of stream) {
          if (event.type === "agent_updated_stream_event")
            console.log("[debug] now with", event.agent.name);
        }
        await stream.completed;
        return {
          status: "answered",
          reply: stream.finalOutput ?? "",
          handledBy: stream.lastAgent?.name,
          routing: context.routing,
          usage: stream.state.usage,
        };
      },
      { groupId: conversationId, metadata: { customer_plan: plan } },
    );
  } catch (error) {
    if (error instanceof InputGuardrailTripwireTriggered) {
      return {
        status: "blocked",
        reply: "Sorry, I can only help with your Acme Cloud account and services.",
      };
    }
    throw error;
  }
}
