import type { RunContext, Session, Usage } from "@openai/agents";
import type pg from "pg";
import type { Plan, SupportContext, SupportDb } from "../../../fixtures/acme/support-types.ts";
import { defineStep, exported } from "../step.ts";

export interface Limits {
  /** Input and output tokens together, nested runs included. */
  maxTokens: number;
  maxTurns: number;
  /** A key of MODELS. */
  model: string;
}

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

export type RunSettled = (
  pool: pg.Pool,
  request: RunRequest,
  onSettle: OnSettle,
) => Promise<RunOutcome>;
export type Sweep = (pool: pg.Pool, staleMs: number, onSettle: OnSettle) => Promise<void>;

export const runControlLab = defineStep({
  id: "run-control",
  title: "Run control",
  minutes: 180,
  goal: "Put it in front of customers",
  after: 8,
  talks: true,
  files: {
    "limits.ts": {
      resolveLimits: exported<(requested?: Partial<Limits>) => Limits>(),
      instructionsFor: exported<(runContext: RunContext<ControlContext>) => string>(),
    },
    "live-run.ts": {
      runLive: exported<(request: RunRequest, checkpoint?: Checkpoint) => Promise<RunOutcome>>(),
      stop: exported<(conversationId: string) => boolean>(),
    },
    "settle.ts": {
      migrate: exported<(pool: pg.Pool) => Promise<void>>(),
      runSettled: exported<RunSettled>(),
      sweep: exported<Sweep>(),
    },
  },
  usesPostgres: true,
});
