// The playground, as a view draws it. Plain data.
import type { RefundRecord } from "../../../fixtures/acme/fake-support-db.ts";
import type { DeskReply } from "../../protocol/jobs.ts";
import type { CheckReport } from "../../protocol/report.ts";
import type { TurnSize } from "../trace/page-data.ts";
import type { SavedItem } from "../trace/trace-schema.ts";
import type { Call } from "../trace/turns.ts";
import type { DeskGraph } from "./desk-graph.ts";

export interface PlaygroundState {
  stepId?: string;
  /** Whose code runs, where that is not all the learner's. */
  note: string;
  isLoading: boolean;
  /** Why the desk does not load. */
  failure?: CheckReport;
  graph: DeskGraph;
  messages: PlayMessage[];
  /** The model calls that wait for the person who plays the model. */
  questions: Question[];
  canTakeBack: boolean;
  refunds: RefundRecord[];
  /** The session's items, oldest first. Undefined for a desk that is given no lasting session. */
  history?: SavedItem[];
  historyBudget?: number;
  /** The name of the saved trace. */
  trace?: string;
}

export interface PlayMessage {
  text: string;
  isPlayed: boolean;
  status: "running" | "waiting" | "done" | "stopped";
  events: RunEvent[];
  reply?: DeskReply;
  failure?: CheckReport;
  warnings: string[];
  output: string;
  cost?: string;
  size?: TurnSize;
}

export interface RunEvent {
  kind: "guardrail" | "handoff" | "tool" | "error";
  text: string;
  result?: string;
  isAlarm?: boolean;
}

export interface Question {
  key: string;
  call: Call;
}

export interface ScriptRun {
  output: string;
  failure?: CheckReport;
  warnings: string[];
  trace?: string;
}
