// The lab's types. There is nothing to fill in here.
import type { Server } from "node:http";
import type { Session } from "@openai/agents";
import type { Plan, SupportDb } from "../../02-context/context";
import type { SupportMessage, SupportResult } from "../../04-guardrail/handle-message";

/** What a customer may see of a run while it goes on. */
export type RunEvent =
  | { type: "text"; delta: string }
  | { type: "handoff"; to: string }
  | { type: "tool"; name: string; state: "started" | "finished" };

/** The last event of every stream. */
export interface DoneEvent {
  type: "done";
  status: SupportResult["status"];
  reply: string;
}

export interface StreamedMessage extends SupportMessage {
  onEvent?(event: RunEvent): void;
}

export interface Login {
  customerId: string;
  plan: Plan;
}

/** What the rest of Acme gives the server. Any call may fail. */
export interface DeskServices {
  db: SupportDb;
  /** Whose token this is, if anyone's. */
  authenticate(token: string): Promise<Login | undefined>;
  /** Gives the id of the conversation's owner. A new conversation becomes this customer's. */
  claimConversation(conversationId: string, customerId: string): Promise<string>;
  /** It gives the history to whoever names the id. */
  openSession(conversationId: string): Session;
}

export interface DeskServer {
  /** Not listening yet: the caller chooses the port. */
  server: Server;
  /** Takes no more messages, and resolves once every run is over and the server has closed. */
  shutdown(): Promise<void>;
}
