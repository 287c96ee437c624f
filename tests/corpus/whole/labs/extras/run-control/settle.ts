import type pg from "pg";
import { resolveLimits } from "./limits";
import { runLive } from "./live-run";
import { type OnSettle, type RunOutcome, RunRefused, type RunRequest } from "./types";

/** Creates the table of runs. Safe to run at every start. */
export async function migrate(pool: pg.Pool): Promise<void> {
  await pool.query(`CREATE TABLE IF NOT EXISTS desk_runs (
    id text PRIMARY KEY,
    conversation text NOT NULL,
    status text NOT NULL DEFAULT 'active',
    usage jsonb NOT NULL DEFAULT '{"requests":0,"inputTokens":0,"outputTokens":0}',
    seen timestamptz NOT NULL DEFAULT now())`);
  await pool.query(
    `CREATE UNIQUE INDEX IF NOT EXISTS desk_runs_active ON desk_runs (conversation) WHERE status = 'active'`,
  );
}

/** Runs a request as its conversation's only run, and settles it once, however it ends. */
export async function runSettled(
  pool: pg.Pool,
  request: RunRequest,
  onSettle: OnSettle,
): Promise<RunOutcome> {
  resolveLimits(request.limits);
  const { runId, conversationId } = request;
  const admitted = await pool.query(
    "INSERT INTO desk_runs (id, conversation) VALUES ($1, $2) ON CONFLICT DO NOTHING",
    [runId, conversationId],
  );
  if (!admitted.rowCount) {
    const used = await pool.query("SELECT 1 FROM desk_runs WHERE id = $1", [runId]);
    throw used.rowCount
      ? new RunRefused("run-id-reused", `Run ${runId} exists.`)
      : new RunRefused("conversation-busy", `${conversationId} has an active run.`);
  }
  const write = async (status: string, usage: object) =>
    (
      await pool.query(
        "UPDATE desk_runs SET status = $2, usage = $3, seen = now() WHERE id = $1 AND status = 'active'",
        [runId, status, JSON.stringify(usage)],
      )
    ).rowCount === 1;
  const outcome = await runLive(request, async (usage) => {
    // Once swept, nobody would pay for further calls.
    if (!(await write("active", usage))) throw new Error("This run was settled as lost.");
  });
  if (await write(outcome.status, outcome.usage))
    await onSettle({ runId, status: outcome.status, usage: outcome.usage });
  return outcome;
}

/** Settles, as lost, every active run that has shown no sign of life for `staleMs`. */
export async function sweep(pool: pg.Pool, staleMs: number, onSettle: OnSettle): Promise<void> {
  const { rows } = await pool.query(
    `UPDATE desk_runs SET status = 'lost'
     WHERE status = 'active' AND seen <= now() - $1::float8 * interval '1 millisecond' RETURNING id, usage`,
    [staleMs],
  );
  const results = await Promise.allSettled(
    rows.map(async (row) => onSettle({ runId: row.id, status: "lost", usage: row.usage })),
  );
  for (const result of results) if (result.status === "rejected") throw result.reason;
}
