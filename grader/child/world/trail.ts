import type { ModelCall } from "../../../fixtures/openai/request-log.ts";

/** An error that is kept for its stack, which is read only if the check fails. */
export type Site = Error;

export interface ToolTrail {
  execute: unknown;
  hasRun?: true;
  /** Where its latest run last used the database or the network. */
  lastEffect?: Site;
}

/** What the code that is running is part of. */
export interface Activity {
  run?: Site;
  tool?: ToolTrail;
}

/** Where the learner's code did what, so that a failure can point there in any layout of files. */
export class Trail {
  /** The latest by each name. */
  readonly tools = new Map<string, ToolTrail>();
  readonly agents = new Map<string, Site>();
  readonly services = new Map<string, Site>();
  /** The `run()` behind each model call, in order. */
  readonly runs = new Map<ModelCall, Site | undefined>();
  /** What the check has taken from each file. */
  readonly exports = new Map<string, { name: string; value: unknown }>();
}
