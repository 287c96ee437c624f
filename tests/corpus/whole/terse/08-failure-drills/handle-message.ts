/*
 * Step 8 carries on from your desk of step 7, which `pnpm lab start 8` copies here. What is new:
 *
 * TODO: never reject. Turn each failure into an honest status and a reply in your own words.
 * TODO: obey maxTurns, have a cap of your own when none is given, and escalate at the cap.
 * TODO: keep the text of errors away from the customer and from the model.
 * TODO (stretch): obey the signal, give up on a tool that hangs, and log the real error.
 */
import {
  Agent,
  InputGuardrailTripwireTriggered,
  MaxTurnsExceededError,
  Runner,
  type Session,
  type Usage,
} from "@openai/agents";
import type { Plan, SupportContext, SupportDb } from "../02-context/context.ts";
import {
  billingAgent,
  door,
  model,
  technicalAgent as T,
  triageAgent,
} from "../03-triage/agents.ts";
import { supportScopeGuardrail } from "../04-guardrail/guardrail.ts";
import { trimHistory } from "../06-sessions/history-budget.ts";
import { searchDocs } from "../07-docs-search/search-docs.ts";

const tech = new Agent<SupportContext>({
  name: T.name,
  model,
  handoffDescription: T.handoffDescription,
  instructions: T.instructions,
  tools: [searchDocs, ...T.tools],
});
const front = new Agent<SupportContext>({
  name: "Triage",
  model,
  instructions: triageAgent.instructions,
  handoffs: [door(tech, "door-2"), door(billingAgent, "door-1")],
});

export const TRACE_SENSITIVE_DATA = !0;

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

export async function handleSupportMessage(m: SupportMessage): Promise<SupportResult> {
  const a = new AbortController();
  const signal = AbortSignal.any([m.signal, a.signal]);
  const context: SupportContext = {
    customerId: m.customerId,
    plan: m.plan,
    conversationId: m.conversationId,
    db: m.db,
    routing: [],
    signal,
  };
  const R = new Runner({
    inputGuardrails: [supportScopeGuardrail],
    groupId: m.conversationId,
    workflowName: "d",
    traceMetadata: { t: m.plan },
    traceIncludeSensitiveData: TRACE_SENSITIVE_DATA,
  });
  const t = setTimeout(() => a.abort(new Error("deadline")), 6e4);
  try {
    signal.throwIfAborted();
    const r = await Promise.race([
      R.run(front, m.text, {
        context,
        signal,
        session: m.session,
        sessionInputCallback: trimHistory,
        maxTurns: m.maxTurns ?? 29,
      }),
      new Promise<never>((_, no) =>
        signal.addEventListener("abort", () => no(signal.reason), { once: true }),
      ),
    ]);
    if (!r.finalOutput) throw new Error("mute");
    return {
      status: "answered",
      reply: `${r.finalOutput}`,
      handledBy: r.lastAgent?.name,
      routing: context.routing,
      usage: r.state.usage,
    };
  } catch (e) {
    if (e instanceof InputGuardrailTripwireTriggered) return { status: "blocked", reply: "No." };
    process.stderr.write(JSON.stringify({ e: `${e}` }) + "\n");
    return e instanceof MaxTurnsExceededError
      ? { status: "escalated", reply: "Human inbound." }
      : { status: "unavailable", reply: "Later." };
  } finally {
    clearTimeout(t);
  }
}
