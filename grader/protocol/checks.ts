// What the runner and a step's process say to each other.

import type { Problem, SourceLocation } from "../course/learner-error.ts";
import type { Compiler } from "./compiler.ts";
import type { DatabaseAddress } from "./database.ts";
import type { JobHost, JobOutcome, JobRequest } from "./jobs.ts";
import type { ModuleView } from "./module-view.ts";
import type { Recording } from "./recording.ts";

export type CheckStatus = "passed" | "failed" | "todo" | "timeout" | "skipped";

export interface TimelineEntry {
  /** The entry's place among all of them: a long timeline has gaps. */
  number: number;
  who: string;
  what: string;
  /** The fake model's reason. */
  why?: string;
  mark?: string;
  /** The model call that it belongs to, counted from 1. */
  call?: number;
}

export interface Failure {
  expected?: string;
  happened: string;
  /** What else went wrong in the run, and may be the real cause. */
  causes?: Problem[];
  advice?: string;
  at?: SourceLocation;
  timeline?: TimelineEntry[];
  /** The file could not be used at all. */
  didNotLoad?: boolean;
  /** No earlier step is to blame. */
  liesInThisStep?: boolean;
}

export interface CheckRequest {
  view: ModuleView;
  checkId: string;
  seed: number;
  /** Files that have hung or killed a process already, by path. Loading one fails at once. */
  unusable: Record<string, Problem>;
  wantsRecording: boolean;
}

export interface CheckOutcome {
  status: CheckStatus;
  failure?: Failure;
  notes?: string[];
  recording?: Recording;
  /** An exception in the fake API itself. */
  graderFault?: string;
}

export interface StepProcessApi {
  runCheck(request: CheckRequest): Promise<CheckOutcome>;
  /** If checks here have needed a second process, starts one for the next. */
  startSpareSubprocess(): void;
  /** Whether no timer or changed global is left of the code that has run here. */
  isAsFound(): boolean;
  /** Work other than a check that needs the learner's code. `desk/jobs.ts` has the jobs. */
  runJob(request: JobRequest): Promise<JobOutcome>;
  /** Writes `marker` to both output streams, so that the runner knows it has read all before it. */
  flush(marker: string): void;
}

export interface RunnerApi extends JobHost, Compiler {
  ready(): void;
  loading(path: string, isDone: boolean): void;
  /** Gives the check its time anew, around work that is ours and not the learner's. */
  restartClock(): void;
  emptyDatabase(): Promise<DatabaseAddress>;
}
