import type { StepReport } from "../../protocol/report.ts";
import type { TraceNames } from "../trace/check-traces.ts";

export type Action =
  | "hint"
  | "next"
  | "rerun"
  | "list"
  | "start"
  | "yes"
  | "up"
  | "down"
  | "page-up"
  | "page-down"
  | "choose"
  | "back"
  | "other";

/** Everything that can happen to watch mode. One loop takes them in turn. */
export type WatchEvent =
  | { type: "key"; action: Action }
  | { type: "save"; paths: string[] }
  | { type: "resize" }
  | { type: "notice"; text: string }
  | { type: "checked"; run: number }
  | { type: "graded"; run: number; report: StepReport; traces?: TraceNames }
  | { type: "fault"; run: number; error: unknown }
  | { type: "quit" };

export type Send = (event: WatchEvent) => void;

/** Stops a source of events. */
export type Stop = () => void | Promise<void>;
