import type { ModelCall } from "../../fixtures/openai/request-log.ts";
import type { World } from "./world.ts";

/** One item of a step's done-when list. A checks file exports them, in order, as `checks`. */
export interface Check<Surroundings = World> {
  /** Unique within its step. Instructors script against it, so it never changes. */
  id: string;
  title: string;
  /** Stretch checks are reported, and decide a step only under `--strict`. */
  stretch?: true;
  /** The stage of the lesson that asks for this, from 1. A lesson without stages needs none. */
  stage?: number;
  /** It shows that a stage is done, and has no share of the marks: later checks cover its rule. */
  unmarked?: true;
  /** From a nudge to nearly the answer. */
  hints: [string, string] | [string, string, string];
  /** What its findings are about, unless one says otherwise. */
  about?: Subject;
  run(world: Surroundings): Promise<void>;
}

/** Code that a learner may have put in any file. The grader finds it, and says to look there. */
export type Subject =
  /** The tool with this name: a line of its `execute`. */
  | { tool: string }
  /** The line that made the agent with this name. */
  | { agent: string }
  /** The line that last called a fake service, which has told `world.noteCall` so. */
  | { service: string }
  /** The first line of the finding's file that sets this option, such as "parameters". */
  | { option: string }
  /** The first function, class or object whose name has this in it. */
  | { named: RegExp };

export interface Finding {
  expected: string;
  happened: string;
  /** Where to look, as a path within the module: `fileOf(step, name)` gives it. */
  file: string;
  /** Looked for before `file`, which is then the fallback. */
  about?: Subject;
  /** In place of the check's own, when the evidence has ruled out the cause that those are for. */
  hints?: Check["hints"];
  /** A question or pointer that leads towards the cure. */
  advice?: string;
  /** Marks one model call in the timeline. */
  mark?: { call: ModelCall; note: string };
  /** An error from the learner's code that explains the failure. Its file and line are shown. */
  cause?: unknown;
  /** No earlier step is to blame, even if the check passes with a stand-in for one. */
  liesInThisStep?: true;
}

/** The one way for a check to fail. The runner adds the timeline and what the code printed. */
export class CheckFailure extends Error {
  constructor(readonly finding: Finding) {
    super(finding.happened);
  }
}
