// The playground, as a view draws it. Plain data.
import type { RefundRecord } from "../../../fixtures/acme/fake-support-db.ts";
import type { DeskReply } from "../../protocol/jobs.ts";
import type { CheckReport } from "../../protocol/report.ts";
import type { Message } from "../conversation/record.ts";
import type { Settings } from "../conversation/settings.ts";
import type { RunEvent } from "../trace/events.ts";
import type { DeskGraph } from "../trace/graph.ts";
import type { TurnSize } from "../trace/page-data.ts";
import type { SavedItem } from "../trace/trace-schema.ts";
import type { Call } from "../trace/turns.ts";

export interface PlaygroundState {
  stepId: string;
  settings: Settings;
  /** What answers, and whose code runs where that is not all the learner's. */
  note: string;
  suggestions: string[];
  isLoading: boolean;
  /** Why the code does not load. */
  failure?: CheckReport;
  graph: DeskGraph;
  messages: PlayMessage[];
  /** The place of the message whose run waits for a decision. */
  undecided?: number;
  /** The model calls that wait for the person who plays the model. */
  questions: Question[];
  canTakeBack: boolean;
  refunds: RefundRecord[];
  /** Those of the exercise's fake services and of its own database, with the newest rows as text. */
  tables: { name: string; count: number; rows: string[] }[];
  /** The session's items, oldest first. */
  history: SavedItem[];
  historyBudget?: number;
  /** The name of the saved trace. */
  trace?: string;
}

export interface PlayMessage
  extends Pick<Message, "text" | "customer" | "status" | "failure" | "warnings" | "output"> {
  isPlayed: boolean;
  isDecision: boolean;
  /** It has another conversation id than the message before. */
  startsAnew: boolean;
  events: RunEvent[];
  reply?: Omit<DeskReply, "approvalId">;
  cost?: string;
  size?: TurnSize;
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
