// What `--json` prints. Programs rely on these fields: add to them, and never change one.
import type { CheckStatus, Figure, TimelineEntry } from "./checks.ts";

export const REPORT_VERSION = 1;

/** How a note begins that says what a check did not judge. */
export const NOT_CHECKED = "Not checked:";

export interface Report {
  version: typeof REPORT_VERSION;
  workbook: string;
  module: string;
  seed: number;
  strict: boolean;
  isolated: boolean;
  passed: boolean;
  /** Why a folder or zip that was handed in could not be graded. No check has run then. */
  problem?: string;
  /** With `problem`, where what was handed in tampered with the grader, or stalled it. */
  tampering?: Evidence;
  steps: StepReport[];
}

export interface Evidence {
  /** The id of the step that was being graded. */
  step: string;
  /** What the code does: "signals another process". */
  text: string;
  at?: { file: string; line?: number };
}

export interface StepReport {
  id: string;
  title: string;
  standIns: string[];
  status: "passed" | "failed" | "not-started";
  checks: CheckReport[];
}

export interface CheckReport {
  id: string;
  title: string;
  required: boolean;
  /** The stage of the lesson that asks for it, from 1. A stretch check has none. */
  stage?: number;
  /** It has no share of the marks. */
  unmarked?: true;
  status: CheckStatus;
  /** The whole explanation as plain text, whenever the check did not pass. */
  message?: string;
  at?: { file: string; line?: number };
  /** The parts that `message` is made of, and the timeline. */
  detail?: FailureDetail;
  /** Lines that the check prints, passed or not. */
  notes?: string[];
  figures?: Figure[];
  output: string;
  durationMs: number;
}

export interface FailureDetail {
  expected?: string;
  happened: string;
  causes: string[];
  timeline: TimelineEntry[];
  /** Where to look, and what to ask there. */
  look: string;
  /** Hints for this very failure, in place of the check's usual ones. */
  hints?: string[];
  /** The id of the earlier step in which the cause lies. */
  earlierStep?: string;
  /** A file did not load, so the check never got to judge it. */
  didNotLoad?: boolean;
}

/** Whether a check counts towards its step's verdict. */
export function decides(check: { required: boolean }, strict: boolean): boolean {
  return check.required || strict;
}

/** A lesson without stages is one stage. A stretch check belongs to none. */
export function stageOf(check: { required: boolean; stage?: number }): number | undefined {
  return check.required ? (check.stage ?? 1) : undefined;
}

/** The check to work on next: one of the earliest stage that fails, and else a stretch check. */
export function firstFailing({ checks }: Pick<StepReport, "checks">): CheckReport | undefined {
  const rankOf = (check: CheckReport): number => stageOf(check) ?? Number.MAX_SAFE_INTEGER;
  return checks
    .filter(({ status }) => status !== "passed")
    .sort((a, b) => rankOf(a) - rankOf(b))[0];
}

/** It passed although the grader could not judge all of it. A note says what was left out. */
export function passedUnjudged({ status, notes = [] }: CheckReport): boolean {
  return status === "passed" && notes.some((note) => note.startsWith(NOT_CHECKED));
}
