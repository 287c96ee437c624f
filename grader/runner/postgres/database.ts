import type { Problem } from "../../course/learner-error.ts";
import type { DatabaseAddress } from "../../protocol/database.ts";

/** Postgres for one step at a time. */
export interface Database {
  /** Cuts any connection that is left, drops all that was stored, and says where to connect. */
  empty(): Promise<DatabaseAddress>;
  isRunning(): boolean;
  /** Set when what it was asked to run has ended it. */
  collapse?(): Problem | undefined;
  stop(): Promise<void>;
}

/** Postgres whose data outlives the command. */
export interface KeptDatabase {
  address: DatabaseAddress;
  close(): Promise<void>;
}
