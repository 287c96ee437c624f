import type pg from "pg";
import { runLive } from "./live-run";
import { type OnSettle, type RunOutcome, RunRefused, type RunRequest } from "./types";

/** Creates the table of runs. Safe to run at every start. */
export async function migrate(pool: pg.Pool): Promise<void> {
  // TODO (stage 5): one row for each run, and at most one active run in a conversation.
  throw new Error("TODO: create the table of runs in migrate");
}

/** Runs a request as its conversation's only run, and settles it once, however it ends. */
export async function runSettled(
  pool: pg.Pool,
  request: RunRequest,
  onSettle: OnSettle,
): Promise<RunOutcome> {
  // TODO (stage 5): insert the run's row or refuse it, run it, and store its status.
  // TODO (stage 6): save checkpoints, claim the row, and call onSettle.
  throw new Error("TODO: admit, run and settle the request in runSettled");
}

/** Settles, as lost, every active run that has shown no sign of life for `staleMs`. */
export async function sweep(pool: pg.Pool, staleMs: number, onSettle: OnSettle): Promise<void> {
  // TODO (stage 6): claim each silent run, and call onSettle for it.
  throw new Error("TODO: claim and settle the stale runs in sweep");
}
