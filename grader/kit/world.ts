import type { HttpHandler } from "msw";
import type pg from "pg";
import type { FakeOpenAI } from "../../fixtures/openai/api/fake-openai.ts";
import type { SeededRandom } from "../../fixtures/openai/seeded-random.ts";
import type { Contract, ExportName, ExportType, Step } from "../course/step.ts";
import type { Figure } from "../protocol/checks.ts";
import type { CuedModel } from "./cued-model.ts";
import type { TraceLog } from "./trace-log.ts";

/** The type is the contract's promise. A learner's value may be anything but `undefined`. */
export type Load = <Files extends Contract, Name extends ExportName<Files>>(
  step: Step<Files>,
  name: Name,
) => Promise<ExportType<Files, Name>>;

/** Everything outside a learner's code. Each check gets a new one, and a new load of that code. */
export interface World {
  readonly seed: number;
  /** The source of every id, amount and secret that a check makes up. */
  readonly random: SeededRandom;
  /** The fake OpenAI API, with a log of its calls. */
  readonly api: FakeOpenAI;
  /** Answers each request that no cue of `api` does. */
  readonly model: CuedModel;
  readonly traces: TraceLog;
  /** All that answers HTTP here. A check may add to it. */
  readonly handlers: HttpHandler[];
  /** What the learner's tools have thrown, which the SDK hides from the model. */
  readonly toolErrors: readonly { text: string }[];
  /** The export that the check asked for last: where to look, when nothing better is known. */
  readonly lastLoaded?: { file: string };

  /** One of the learner's exports: `load(step, "answer")`. */
  load: Load;
  /** An export from a new load of the code, as after a restart. It costs far less than a process. */
  loadAfresh: Load;
  /** An export that the contract does not require, of a file such as "extras/loans/desk.ts". */
  loadOptional(path: string, name: string): Promise<unknown>;

  /** The check's database. It starts empty. */
  postgres(): Promise<pg.Pool>;
  /** Runs a file in a process of its own, until that ends. An uncaught error there is thrown here. */
  runScript(path: string): Promise<ScriptResult>;
  /** Runs a file of Vitest tests, on a new load of the code. The contract must allow "vitest". */
  runTests(path: string, options?: TestRunOptions): Promise<TestResult[]>;
  /** Starts to watch timers, the learner's and their libraries'. Ask for it before you load any code. */
  clock(): Clock;

  /** What has been printed during this check, on either stream. */
  printed(): string;
  /** Adds a line that the report shows under the check, passed or not. */
  note(line: string): void;
  /** For a fake service to call when it is called, so that a finding can be `about` its caller. */
  noteCall(service: string): void;
  /** Adds a figure to the report, passed or not, and so to Gradescope's leaderboard. */
  score(figure: Figure): void;
  /** Ends the check at once. For callbacks, where the learner's code would catch a throw. */
  fail(failure: Error): void;
}

export interface ScriptResult {
  stdout: string;
  stderr: string;
  exitCode: number;
}

export interface TestRunOptions {
  /** What an import of a file gives in place of that file, by path within the module. */
  replace?: Record<string, Record<string, unknown>>;
  /** Once a result fits, the tests after it are skipped. */
  until?(result: TestResult): boolean;
}

export interface TestResult {
  /** The same in every run of a file. */
  id: string;
  name: string;
  status: "passed" | "failed" | "skipped";
  /** Each has the name and the stack of what was thrown. */
  errors: Error[];
  /** How many requests the test's `openai` was sent. */
  requests: number;
}

/** Time goes on as usual, and can be made to jump. */
export interface Clock {
  /** Moves `Date` on, runs out each timer that is then due, and gives their number. */
  skip(ms: number): Promise<number>;
  /** Skips to the timer that is due soonest, and says whether there was one that soon. */
  expireNext(dueWithinMs: number): Promise<boolean>;
}
