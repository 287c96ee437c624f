// How an exercise is talked to. The terminal's chat, the playground and the checks all use it.
import type { Agent, Session } from "@openai/agents";
import type { Plan } from "../../../fixtures/acme/support-types.ts";
import type { Cue } from "../../../fixtures/openai/cues/cue.ts";
import type { AcmeWorld } from "../acme/world.ts";

/**
 * Sets up an exercise's fake services, loads its code, and says how a message is sent to it.
 * Export it from the checks file as `talk`.
 *
 * @example
 * export const talk: Talk = async (world, keep) => {
 *   const loans = keep("Loans", [{ id: "L-1", title: "Emma" }]);
 *   world.handlers.push(http.get("https://library.example/loans", () => Response.json(loans)));
 *   const answer = await world.load(step, "answer");
 *   return { suggestions: ["What have I borrowed?"], send: ({ text }) => answer(text) };
 * };
 */
export type Talk = (world: AcmeWorld, keep: Keep) => Promise<Line>;

/**
 * Gives a table of JSON rows for a fake service to read and change. It outlives a restart, goes
 * back when a message is edited, and is shown in the playground. `rows` is what it starts with.
 */
export type Keep = <Row>(name: string, rows?: Row[]) => Row[];

export interface Line {
  /** Text alone counts as an answer. */
  send(message: Message): Promise<Reply | string>;
  /** Goes on with a run that `send` has paused. It may be called in another process. */
  decide?(approvalId: string, decision: Decision, sender: Sender): Promise<Reply | string>;
  /** Opens a conversation's session, if the exercise keeps it in Postgres. By default it is in memory. */
  session?(conversationId: string): Promise<Session>;
  /** The first agent, so that the playground can draw the graph before a run. */
  agent?: Pick<Agent<never, never>, "name"> & Partial<Record<AgentPart, unknown[]>>;
  /** A sentence or two that a person needs to know before they write. */
  about?: string;
  /** Messages that are worth trying. */
  suggestions?: string[];
  /** What the fake model does in a chat. Where none fits, it goes by the words that a message shares with a description. */
  cues?: Cue[];
}

type AgentPart = "tools" | "handoffs" | "inputGuardrails" | "outputGuardrails";

/** Who writes, and in which conversation. */
export interface Sender {
  customerId: string;
  plan: Plan;
  conversationId: string;
  session: Session;
  signal: AbortSignal;
}

export interface Message extends Sender {
  text: string;
}

export type Decision = "approve" | "reject";

export interface Reply {
  /** By default "answered", or "paused" with an `approvalId`. */
  status?: string;
  /** For a pause, what the person is asked to approve. */
  reply: string;
  handledBy?: string;
  /** Pauses the conversation. It can be any text that `decide` needs, even a saved `RunState`. */
  approvalId?: string;
}
