// What a command and the process that runs a learner's code for it say to each other.
import type { Customers } from "../../fixtures/customers.ts";
import type { RefundRecord } from "../../fixtures/fake-support-db.ts";
import type { CheckOutcome } from "../child/protocol.ts";
import type { Problem } from "../loader/learner-error.ts";
import type { ModuleView } from "../loader/module-view.ts";
import type { DatabaseAddress } from "../world/postgres.ts";
import type { Recording } from "../world/recording.ts";
import type { JOBS } from "./jobs.ts";

export type JobName = keyof typeof JOBS;
export type JobInput<Name extends JobName> = Parameters<(typeof JOBS)[Name]>[1];
export type JobValue<Name extends JobName> = Awaited<ReturnType<(typeof JOBS)[Name]>>;

/** The world that a process's jobs share. It is built for the first of them. */
export interface StageSetup {
  view: ModuleView;
  seed: number;
  idSalt?: string;
  faults?: string[];
  /** Written before this process started. */
  refunds?: RefundRecord[];
  database?: DatabaseAddress;
  /** Set when OpenAI's requests go to the command, and not to the fake. */
  live?: { docsStoreId?: string; exportsTraces: boolean };
}

export interface JobRequest<Name extends JobName = JobName> {
  name: Name;
  input: JobInput<Name>;
  setup: StageSetup;
}

/** `failure` says why there is no `value`. */
export interface JobOutcome<Value = unknown> extends CheckOutcome {
  value?: Value;
  recording: Recording;
  /** What went wrong on the way to a value, such as a tool's exception, which the SDK hides. */
  warnings: Problem[];
}

export interface PlainRequest {
  method: string;
  /** What follows the API's base URL, such as "responses". */
  path: string;
  headers: [string, string][];
  body: ArrayBuffer | null;
}

export interface PlainResponse {
  status: number;
  headers: [string, string][];
  body: ArrayBuffer | null;
}

/** What a job may ask of its command. */
export interface JobHost {
  /** Told at once, so that the record outlives the process. */
  refundWritten(record: RefundRecord): void;
  sendLive(request: PlainRequest): Promise<PlainResponse>;
}

export interface CustomerMessage {
  /** The step whose handle-message.ts answers. */
  stepId: string;
  text: string;
  customer: keyof Customers;
  plan: Customers["own"]["plan"];
  conversationId: string;
  /** When the message's `signal` aborts. */
  abortAfterMs: number;
}
