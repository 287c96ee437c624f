// The desk's agents and tools, and the one entry point that steps 4 to 8 and some labs export.
import type { Agent, FunctionTool, Session, Usage } from "@openai/agents";
import type { Plan, SupportContext, SupportDb } from "../../../fixtures/acme/support-types.ts";
import { exported, type Step } from "./define-step.ts";

export type SupportAgent = Agent<SupportContext>;
/** Its parameters are the learner's to choose. */
export type SupportTool = FunctionTool<SupportContext, never>;

export const DESK_STATUSES = ["answered", "blocked", "escalated", "unavailable"] as const;

export interface DeskArgs {
  customerId: string;
  plan: Plan;
  conversationId: string;
  text: string;
  db: SupportDb;
  session: Session;
  signal: AbortSignal;
  maxTurns?: number;
}

export interface DeskResult {
  status: (typeof DESK_STATUSES)[number];
  reply: string;
  handledBy?: string;
  routing?: SupportContext["routing"];
  usage?: Usage;
}

export type HandleSupportMessage = (args: DeskArgs) => Promise<DeskResult>;

/** The exports of a handle-message.ts. */
export const DESK_EXPORTS = { handleSupportMessage: exported<HandleSupportMessage>() };

export type DeskStep = Step<{ "handle-message.ts": typeof DESK_EXPORTS }>;

/** Whether a step has a chat, a playground and Be the model. */
export function canTalkTo(step: Step): boolean {
  return Boolean(step.core || step.talks) || isDeskStep(step);
}

export function isDeskStep(step: Step): step is DeskStep {
  return step.files["handle-message.ts"]?.includes("handleSupportMessage") ?? false;
}
