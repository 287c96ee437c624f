import type pg from "pg";
import { runLive } from "./live-run";
import { type OnSettle, type RunOutcome, RunRefused, type RunRequest } from "./types";

/** Creates the table of runs. Safe to run at every start. */
export async function migrate(pool: pg.Pool): Promise<void> {
  throw new Error("TODO: create the table of runs in migrate");
}

/** Runs a request as its conversation's only run, and settles it once, however it ends. */
export async function runSettled(
  pool: pg.Pool,
  request: RunRequest,
  onSettle: OnSettle,
): Promise<RunOutcome> {
  throw new Error("TODO: admit, run and settle the request in runSettled");
}

/** Settles, as lost, every active run that has shown no sign of life for `staleMs`. */
export async function sweep(pool: pg.Pool, staleMs: number, onSettle: OnSettle): Promise<void> {
  throw new Error("TODO: claim and settle the stale runs in sweep");
}
