import type { RunContext } from "@openai/agents";
import type pg from "pg";
import type {
  Checkpoint,
  ControlContext,
  Limits,
  OnSettle,
  RunOutcome,
  RunRequest,
} from "../../../solutions/extras/run-control/types.ts";
import { defineStep, exported } from "../contract/define-step.ts";

export type * from "../../../solutions/extras/run-control/types.ts";

export type RunSettled = (
  pool: pg.Pool,
  request: RunRequest,
  onSettle: OnSettle,
) => Promise<RunOutcome>;
export type Sweep = (pool: pg.Pool, staleMs: number, onSettle: OnSettle) => Promise<void>;

export const runControlLab = defineStep({
  id: "run-control",
  title: "Run control",
  minutes: 330,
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
