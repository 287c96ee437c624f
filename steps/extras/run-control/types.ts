// The lab's types and constants. There is nothing to fill in here.
import type { Session, Usage } from "@openai/agents";
import type { Plan, SupportContext, SupportDb } from "../../02-context/context";

/** Callers choose by key, so that none can name a model that Acme has not priced. */
export const MODELS = { standard: "gpt-5.6-luna", legacy: "gpt-4.1" };

export interface Limits {
  /** Input and output tokens together, nested runs included. */
  maxTokens: number;
  maxTurns: number;
  /** A key of MODELS. */
  model: string;
}

export const DEFAULT_LIMITS: Limits = { maxTokens: 50_000, maxTurns: 6, model: "standard" };

export type RunEvent = { type: "text"; delta: string } | { type: "progress"; message: string };

export interface RunRequest {
  runId: string;
  customerId: string;
  plan: Plan;
  conversationId: string;
  text: string;
  db: SupportDb;
  session: Session;
  /** Acme's support policy: long, and the same for every customer. */
  handbook: string;
  /** True of this message only, such as the page that the customer has open. */
  note?: string;
  limits?: Partial<Limits>;
  onEvent?: (event: RunEvent) => void;
}

export type Totals = Pick<Usage, "requests" | "inputTokens" | "outputTokens">;

export interface RunOutcome {
  status: "done" | "blocked" | "limited" | "stopped" | "failed";
  /** The model's answer when the run is done, and otherwise empty. */
  reply: string;
  usage: Totals;
}

/** Awaited before each model call, with the run's usage so far. */
export type Checkpoint = (usage: Totals) => Promise<void>;

/** What the desk's agents and tools know during one run. You may add to it. */
export interface ControlContext extends SupportContext {
  request: RunRequest;
  limits: Limits;
  /** The run's own live count: that of its RunContext. */
  usage: Usage;
  checkpoint?: Checkpoint;
}

export interface Settlement {
  runId: string;
  /** "lost" is a run that a sweep found. */
  status: RunOutcome["status"] | "lost";
  usage: Totals;
}

export type OnSettle = (settlement: Settlement) => Promise<void>;

export class RunRefused extends Error {
  constructor(
    readonly reason: "bad-limits" | "conversation-busy" | "run-id-reused",
    message: string,
  ) {
    super(message);
  }
}
