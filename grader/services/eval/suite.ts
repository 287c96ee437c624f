import type { JobRun } from "../../runner/job-runner.ts";
import type { DeskChoice } from "../conversation/choose-desk.ts";
import type { DeskProcess } from "../conversation/desk-process.ts";
import type { Activity } from "../trace/trace-schema.ts";
import type { EvalCase } from "./cases-file.ts";

/** What an eval measures: its cases, the code that they go to, and how one run is judged. */
export interface Suite {
  desk: DeskChoice;
  cases: Case[];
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

export type Case = Omit<EvalCase, "id"> & { id?: string };

/** One run of one case. With none of the optional fields, it passed. */
export interface Trial {
  activity: Activity;
  /** What went wrong. */
  miss?: string;
  /** Why the run says nothing about the learner's code, and is not counted. */
  excuse?: string;
  /** The run showed that the code does not run at all. */
  broken?: JobRun;
}

/** A throw after a model call may be the model's doing. Any other failure is no miss. */
export function doesNotRun({ status, failure, recording }: JobRun): boolean {
  return failure !== undefined && (status !== "failed" || recording.calls.length === 0);
}
