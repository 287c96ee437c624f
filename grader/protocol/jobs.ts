// What a command and the process that runs a learner's code for it say to each other.

import type { Customers } from "../../fixtures/acme/customers.ts";
import type { RoutedMessage } from "../../fixtures/acme/messages.ts";
import type { PlainRequest, PlainResponse } from "../../fixtures/openai/recording/format.ts";
import type { Problem } from "../course/learner-error.ts";
import type { CheckOutcome } from "./checks.ts";
import type { ModuleView } from "./module-view.ts";
import type { Recording } from "./recording.ts";

/** What commands do with a learner's code. Inputs and values are plain data. */
export interface Jobs {
  /** Runs a file until it has nothing left to do, and gives the exit code that it has set. */
  runScript(path: string): number;
  /** Loads all that a message will need, so that a mistake is heard of before one is typed. */
  openTalk(place: Pick<Utterance, "stepId" | "conversationId">): TalkInfo;
  say(utterance: Utterance): Answer;
  routeMessage(message: RoutedMessage): boolean;
  readHistoryBudget(input: null): number | undefined;
  /** Runs one of the tasks that the step's checks define. */
  runTask(task: { name: string; input: unknown }): unknown;
}

export type JobName = keyof Jobs;
export type JobInput<Name extends JobName> = Parameters<Jobs[Name]>[0];
export type JobValue<Name extends JobName> = ReturnType<Jobs[Name]>;

/** The world that a process's jobs share. It is built for the first of them. */
export interface JobSetup {
  view: ModuleView;
  seed: number;
  idSalt?: string;
  faults?: string[];
  /** What a conversation had stored before this process started. Without it, nothing is reported back. */
  tables?: Tables;
  /** A scratch database starts empty, and is filled from `tables`. Without any, sessions are in memory. */
  database?: "kept" | "scratch";
  /** Set when OpenAI's requests go to the command, and not to the fake. */
  live?: { docsStoreId?: string; exportsTraces: boolean };
}

export interface JobRequest<Name extends JobName = JobName> {
  name: Name;
  input: JobInput<Name>;
  setup: JobSetup;
  limitMs: number;
}

/** `failure` says why there is no `value`. */
export interface JobOutcome<Value = unknown> extends CheckOutcome {
  value?: Value;
  recording: Recording;
  /** What went wrong on the way to a value, such as a tool's exception, which the SDK hides. */
  warnings: Problem[];
  /** The failure is a real model's or its server's, and not the code's. */
  isModelsFault?: boolean;
}

export type { PlainRequest, PlainResponse };

/** What a job may ask of its command. */
export interface JobHost {
  /** Told as soon as a refund is written, so that it outlives the process, and when a message ends. */
  tablesChanged(tables: Tables): void;
  /** The job numbers its requests. `readLive` gives the reply's body piece by piece, and then nothing. */
  sendLive(id: number, request: PlainRequest): Promise<Omit<PlainResponse, "body">>;
  readLive(id: number): Promise<Uint8Array | undefined>;
  cancelLive(id: number): void;
  /** Told as the spans of a message start and end. */
  runChanged(recording: Recording): void;
}

/** All that a conversation has stored, as rows of plain data. */
export type Tables = Record<string, unknown[]>;

/** A table's name starts with one of these. A session is named after its conversation. */
export const TABLES = {
  refunds: "refunds",
  session: "session/",
  service: "service/",
  postgres: "postgres/",
} as const;

/** The tables of one kind, by the rest of their names. */
export function tablesOf(tables: Tables = {}, kind: keyof typeof TABLES): Tables {
  const own = Object.entries(tables).filter(([name]) => name.startsWith(TABLES[kind]));
  return Object.fromEntries(own.map(([name, rows]) => [name.slice(TABLES[kind].length), rows]));
}

export interface TalkInfo {
  about?: string;
  suggestions: string[];
  /** How the code is wired, as far as that shows before a run. */
  wires: DeskWire[];
  /** What the fake services hold. */
  tables: Tables;
  historyBudget?: number;
}

/** A customer's message, or a person's decision on a run that has paused. */
export interface Utterance {
  /** The step that answers. */
  stepId: string;
  text: string;
  decides?: { approvalId: string; decision: "approve" | "reject" };
  customer: keyof Customers;
  plan: Customers["own"]["plan"];
  conversationId: string;
  /** When the message's `signal` aborts. */
  abortAfterMs: number;
  /** Holds the fake's first replies back, so that a person can follow the run. */
  isPaced?: boolean;
  /** Set when a person is the model: their answers so far, by the key of each question. */
  answers?: Record<string, PlayedAnswer>;
}

export interface DeskReply {
  status: string;
  reply: string;
  handledBy?: string;
  /** Set when the run waits for a decision. */
  approvalId?: string;
}

/** A reply, or the model calls that wait for the person who plays the model. */
export interface Answer {
  reply?: DeskReply;
  questions?: PlayQuestion[];
}

export interface DeskPart {
  kind: "message" | "agent" | "tool" | "guardrail";
  name: string;
}

export type DeskWire = [from: DeskPart, to: DeskPart];

/** What a person who plays the model does with a call. "fake" leaves it to the fake. */
export type PlayedAnswer =
  | { say: string }
  | { refuse: string }
  | { call: string; args: string }
  | { error: number }
  | "fake";

export interface PlayQuestion {
  key: string;
  /** Its place among the recording's calls, from 1. */
  call: number;
}
