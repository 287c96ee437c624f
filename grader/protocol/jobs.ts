// What a command and the process that runs a learner's code for it say to each other.

import type { Customers } from "../../fixtures/acme/customers.ts";
import type { RefundRecord } from "../../fixtures/acme/fake-support-db.ts";
import type { RoutedMessage } from "../../fixtures/acme/messages.ts";
import type { PlainRequest, PlainResponse } from "../../fixtures/openai/recording/format.ts";
import type { Problem } from "../course/learner-error.ts";
import type { ShiftResult } from "../course/scorecard.ts";
import type { CheckOutcome } from "./checks.ts";
import type { DatabaseAddress } from "./database.ts";
import type { ModuleView } from "./module-view.ts";
import type { Recording } from "./recording.ts";

/** What commands do with a learner's code. Inputs and values are plain data. */
export interface Jobs {
  /** Runs a file until it has nothing left to do, and gives the exit code that it has set. */
  runScript(path: string): number;
  /** Loads all that a message will need, so that a mistake is heard of before one is typed. */
  openDesk(stepId: string): void;
  sendMessage(message: CustomerMessage): DeskReply;
  routeMessage(message: RoutedMessage): boolean;
  /** A few of the night shift's customers, who write at the same time. */
  playWave(place: { night: number; wave: number }): ShiftResult;
  readHistoryBudget(input: null): number | undefined;
  /** Loads what a step has to talk to, and says how it is wired. */
  openPlay(stepId: string): DeskWire[];
  playMessage(message: PlayedMessage): PlayOutcome;
}

export type JobName = keyof Jobs;
export type JobInput<Name extends JobName> = Parameters<Jobs[Name]>[0];
export type JobValue<Name extends JobName> = ReturnType<Jobs[Name]>;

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
  limitMs: number;
}

/** `failure` says why there is no `value`. */
export interface JobOutcome<Value = unknown> extends CheckOutcome {
  value?: Value;
  recording: Recording;
  /** What went wrong on the way to a value, such as a tool's exception, which the SDK hides. */
  warnings: Problem[];
}

export type { PlainRequest, PlainResponse };

/** What a job may ask of its command. */
export interface JobHost {
  /** Told at once, so that the record outlives the process. */
  refundWritten(record: RefundRecord): void;
  sendLive(request: PlainRequest): Promise<PlainResponse>;
  /** Told as the spans of a playground's message start and end. */
  runChanged(recording: Recording): void;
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

export interface DeskReply {
  status: "answered" | "blocked" | "escalated" | "unavailable";
  reply: string;
  handledBy?: string;
}

export interface DeskPart {
  kind: "message" | "agent" | "tool" | "guardrail";
  name: string;
}

export type DeskWire = [from: DeskPart, to: DeskPart];

/** What a person who plays the model does with a call. "fake" leaves it to the fake. */
export type PlayedAnswer =
  { say: string } | { call: string; args: string } | { error: number } | "fake";

export interface PlayedMessage extends CustomerMessage {
  /** The items that a new process's session starts with. */
  history: unknown[];
  /** Set when a person is the model: their answers so far, by the key of each question. */
  answers?: Record<string, PlayedAnswer>;
}

export interface PlayQuestion {
  key: string;
  /** Its place among the recording's calls, from 1. */
  call: number;
}

/** A reply and the session's items after it, or the model calls that wait for an answer. */
export interface PlayOutcome {
  reply?: DeskReply;
  history?: unknown[];
  questions?: PlayQuestion[];
}
