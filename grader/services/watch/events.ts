import type { Step } from "../../course/course.ts";
import type { CheckReport, StepReport } from "../../protocol/report.ts";
import type { TraceNames } from "../trace/check-traces.ts";
import type { TypeProblem } from "../type-check/answers.ts";

export type Action =
  | "hint"
  | "next"
  | "next-step"
  | "previous"
  | "switch"
  | "answers"
  | "details"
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

/** Everything that can happen to a session. One loop takes them in turn. */
export type WatchEvent =
  | { type: "key"; action: Action }
  /** Grades a step, unless it is the one shown. `isSeeking` goes on to the next while it passes. */
  | { type: "open"; step: Step; stage?: number; again?: boolean; isSeeking?: boolean }
  | { type: "hint"; checkId: string }
  | { type: "save"; paths: string[] }
  | { type: "resize" }
  | { type: "notice"; text: string }
  | { type: "checked"; run: number }
  /** One stage's checks have run, and the step's others are still to come. */
  | { type: "staged"; run: number; stage: number; checks: CheckReport[] }
  | { type: "graded"; run: number; report: StepReport; traces?: TraceNames }
  | { type: "typed"; run: number; problems: TypeProblem[] }
  | { type: "fault"; run: number; error: unknown }
  | { type: "quit" };

export type Send = (event: WatchEvent) => void;

/** Stops a source of events. */
export type Stop = () => void | Promise<void>;
