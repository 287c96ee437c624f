import type { Answer } from "../../protocol/jobs.ts";
import type { JobRun } from "../../runner/job-runner.ts";
import type { DeskChoice } from "../conversation/choose-desk.ts";
import type { DeskProcess } from "../conversation/desk-process.ts";
import { activityOf } from "../trace/activity.ts";
import type { Activity } from "../trace/trace-schema.ts";
import type { Case } from "./cases-file.ts";

/** What an eval measures: its cases, the code that they go to, and how one run is judged. */
export interface Suite {
  desk: DeskChoice;
  cases: Case[];
  /** The files of its cases and scorers. They can change while the version stays the same. */
  yardsticks: string[];
  /** What its cases are called. */
  noun: string;
  /** Ends "3 runs of …". */
  subject: string;
  traceName: string;
  /** For the default cap on a real model. */
  requestsPerRun: number;
  /** `number` counts the eval's runs from 1. */
  run(process: DeskProcess, evalCase: Case, number: number): Promise<Trial>;
}

/** One run of one case. With no miss, excuse or break, it passed. */
export interface Trial {
  activity: Activity;
  reply?: string;
  /** What went wrong. */
  miss?: string;
  /** Why the run says nothing about the learner's code, and is not counted. */
  excuse?: string;
  /** The run showed that the code does not run at all. */
  broken?: JobRun;
  /** Its process has ended, so the next run loads the code again. */
  threw?: boolean;
}

export interface Score {
  evalCase: Case;
  trials: Trial[];
}

/** A throw after a model call may be the model's doing. Any other failure is no miss. */
export function doesNotRun({ status, failure, recording }: JobRun): boolean {
  return failure !== undefined && (status !== "failed" || recording.calls.length === 0);
}

/** A trial with a `reply` is still to be judged. One without is settled. */
export function trialOfAnswer(run: JobRun<Answer>, text: string): Trial {
  const reply = run.value?.reply;
  const trial = { activity: activityOf(run.recording, reply, text), threw: Boolean(run.failure) };
  if (doesNotRun(run)) return { ...trial, broken: run };
  const { refusal } = run.recording.calls.at(-1) ?? {};
  if (refusal) return { ...trial, excuse: `HTTP ${refusal.status}: ${refusal.message}` };
  if (!reply) return { ...trial, miss: run.failure?.happened ?? "" };
  return { ...trial, reply: reply.reply };
}

export function isCounted({ excuse }: Trial): boolean {
  return excuse === undefined;
}

export function passesOf(counted: Trial[]): number {
  return counted.filter(({ miss }) => miss === undefined).length;
}

/** Two runs are of the same case if this is the same. A case that was edited is a new one. */
export function keyOf({ id, text, expected }: Case): string {
  return JSON.stringify([id, text, describeExpected(expected)]);
}

/** "Billing", or "get_price(plan: "pro")". */
export function describeExpected(expected: Case["expected"]): string {
  if (typeof expected === "string") return expected;
  const args = Object.entries(expected.args).map(
    ([name, value]) => `${name}: ${JSON.stringify(value)}`,
  );
  return `${expected.tool}(${args.sort().join(", ")})`;
}
