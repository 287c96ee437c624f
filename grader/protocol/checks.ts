// What the runner and a step's process say to each other.

import type { Problem, SourceLocation } from "../course/learner-error.ts";
import type { LabDescription } from "../course/own-lab.ts";
import type { DatabaseAddress } from "./database.ts";
import type { ExampleOutcome, ExampleRequest } from "./examples.ts";
import type { JobHost, JobOutcome, JobRequest } from "./jobs.ts";
import type { ModuleView } from "./module-view.ts";
import type { FileWatcher, ModuleSource } from "./modules.ts";
import type { Recording } from "./recording.ts";

export const CHECK_LIMIT_MS = 15_000;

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
  /** Where `at` is no error's line: all the places that may be at fault, the likeliest first. */
  places?: SourceLocation[];
  hints?: string[];
  timeline?: TimelineEntry[];
  /** The file could not be used at all. */
  didNotLoad?: boolean;
  /** No earlier step is to blame. */
  liesInThisStep?: boolean;
}

/** A score that learners can be ranked by. */
export interface Figure {
  name: string;
  value: number;
  /** Which end is best: "desc" puts the highest first. */
  order: "asc" | "desc";
}

/** The ways in which a check can be made to fail at its end: as a check does, and as a stub does. */
export const CONTROLS = ["finding", "todo"] as const;

/** Something that confined code has done to the grader. */
export interface Interference {
  /** Follows "the code": "replaces Array.prototype.some". */
  text: string;
  at?: SourceLocation;
  /** No honest code does it. */
  isProof?: true;
}

export interface CheckRequest {
  view: ModuleView;
  checkId: string;
  seed: number;
  /** Of the time that the process really gets. None under a debugger. */
  limitMs?: number;
  /** Files that have hung or killed a process already, by path. Loading one fails at once. */
  unusable: Record<string, Problem>;
  wantsRecording: boolean;
  /** Makes the check fail once it has run, so that the runner knows what it must be told. */
  control?: (typeof CONTROLS)[number];
}

export interface CheckOutcome {
  status: CheckStatus;
  failure?: Failure;
  notes?: string[];
  figures?: Figure[];
  recording?: Recording;
  /** How long the process was ready to run and did not get to, on a busy or suspended machine. */
  lostMs?: number;
  /** An exception in the fake API itself. */
  graderFault?: string;
}

export interface ProcessEnding {
  /** Set when the process ended by itself, and neither crashed nor was stopped. */
  exitCode?: number;
  /** Why it ended, for a caller that did not expect it to. */
  problem: Problem;
}

export interface StepProcessApi {
  runCheck(request: CheckRequest): Promise<CheckOutcome>;
  /** Forgets the files that it has run and, if checks needed a second process, starts one ahead. */
  endRehearsal(): void;
  /** Work other than a check that needs the learner's code. */
  runJob(request: JobRequest): Promise<JobOutcome>;
  runExample(request: ExampleRequest): Promise<ExampleOutcome>;
  describeLab(code: string): LabDescription | { error: string };
  /** Writes `marker` to both output streams, so that the runner knows it has read all before it. */
  flush(marker: string): void;
  secondSent(id: number, message: unknown): void;
  secondPrinted(id: number, stream: "stdout" | "stderr", text: string): void;
}

/** A step's process starts no program itself. The runner does, and carries their messages. */
export interface SecondProcessHost {
  startSecond(id: number): void;
  sendToSecond(id: number, message: unknown): void;
  killSecond(id: number): void;
  secondEnded(id: number): Promise<ProcessEnding>;
}

export interface RunnerApi extends JobHost, ModuleSource, FileWatcher, SecondProcessHost {
  ready(): void;
  loading(path: string, isDone: boolean): void;
  emptyDatabase(): Promise<DatabaseAddress>;
  interfered(interference: Interference): void;
}

/** What was expected of code that threw, where no check expected anything more exact. */
export const NO_ERROR = "Your code runs without throwing an error.";
