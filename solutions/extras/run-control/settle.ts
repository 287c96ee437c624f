import type pg from "pg";
import { resolveLimits } from "./limits";
import { runLive } from "./live-run";
import {
  type OnSettle,
  type RunOutcome,
  RunRefused,
  type RunRequest,
  type Settlement,
  type Totals,
} from "./types";

const AS_SETTLEMENT = `run_id AS "runId", status, usage`;

/** Creates the table of runs. Safe to run at every start. */
export async function migrate(pool: pg.Pool): Promise<void> {
  await pool.query(`
    CREATE TABLE IF NOT EXISTS runs (
      run_id text PRIMARY KEY,
      conversation_id text NOT NULL,
      status text NOT NULL DEFAULT 'running',
      usage json NOT NULL DEFAULT '{"requests": 0, "inputTokens": 0, "outputTokens": 0}',
      seen_at timestamptz NOT NULL DEFAULT now()
    );
    CREATE UNIQUE INDEX IF NOT EXISTS one_active_run
      ON runs (conversation_id) WHERE status = 'running'`);
}

/** Runs a request as its conversation's only run, and settles it once, however it ends. */
export async function runSettled(
  pool: pg.Pool,
  request: RunRequest,
  onSettle: OnSettle,
): Promise<RunOutcome> {
  // Before the row is written, so that a refused request leaves nothing behind.
  resolveLimits(request.limits);
  await admit(pool, request);
  const outcome = await runLive(request, (usage) => saveProgress(pool, request.runId, usage));

  // The claim. If a sweep came first, this changes no row, and the hook has run already.
  const { rows } = await pool.query<Settlement>(
    `UPDATE runs SET status = $2, usage = $3
     WHERE run_id = $1 AND status = 'running' RETURNING ${AS_SETTLEMENT}`,
    [request.runId, outcome.status, totalsOf(outcome.usage)],
  );
  if (rows[0]) await onSettle(rows[0]);
  return outcome;
}

/** Settles, as lost, every active run that has shown no sign of life for `staleMs`. */
export async function sweep(pool: pg.Pool, staleMs: number, onSettle: OnSettle): Promise<void> {
  // One claim at a time, so that a hook that throws leaves the other runs for the next sweep.
  for (;;) {
    const { rows } = await pool.query<Settlement>(
      `UPDATE runs SET status = 'lost'
       WHERE run_id = (
         SELECT run_id FROM runs
         WHERE status = 'running' AND seen_at <= now() - $1 * interval '1 millisecond'
         LIMIT 1 FOR UPDATE SKIP LOCKED)
       RETURNING ${AS_SETTLEMENT}`,
      [staleMs],
    );
    if (!rows[0]) return;
    await onSettle(rows[0]);
  }
}

/** The two unique indexes decide, so the answer holds across processes. */
async function admit(pool: pg.Pool, { runId, conversationId }: RunRequest): Promise<void> {
  const inserted = await pool.query(
    "INSERT INTO runs (run_id, conversation_id) VALUES ($1, $2) ON CONFLICT DO NOTHING",
    [runId, conversationId],
  );
  if (inserted.rowCount === 1) return;

  const sameId = await pool.query("SELECT FROM runs WHERE run_id = $1", [runId]);
  throw sameId.rowCount === 1
    ? new RunRefused("run-id-reused", `The run id ${runId} has been used.`)
    : new RunRefused("conversation-busy", `Conversation ${conversationId} has an active run.`);
}

async function saveProgress(pool: pg.Pool, runId: string, usage: Totals): Promise<void> {
  await pool.query(
    "UPDATE runs SET usage = $2, seen_at = now() WHERE run_id = $1 AND status = 'running'",
    [runId, totalsOf(usage)],
  );
}

function totalsOf({ requests, inputTokens, outputTokens }: Totals): Totals {
  return { requests, inputTokens, outputTokens };
}
