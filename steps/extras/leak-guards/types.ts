// What the desk is given and what it answers. There is nothing to fill in here.
import type { Session } from "@openai/agents";
import type { Plan, SupportDb } from "../../02-context/context";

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
}
