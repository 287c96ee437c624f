import type { HttpHandler } from "msw";
import type { AcmeApi } from "../../fixtures/acme/acme-api.ts";
import type { Customers } from "../../fixtures/acme/customers.ts";
import type { FakeStatusPage } from "../../fixtures/acme/fake-status-page.ts";
import type { FakeSupportDb } from "../../fixtures/acme/fake-support-db.ts";
import type { SupportContext } from "../../fixtures/acme/support-types.ts";
import type { SeededRandom } from "../../fixtures/openai/seeded-random.ts";
import type { Step } from "../course/step.ts";
import type { Figure } from "../protocol/checks.ts";
import type { TraceLog } from "./evidence/trace-log.ts";
import type { CuedModel } from "./model/cued-model.ts";
import type { Load, SecondProcess, Site } from "./task.ts";

/** Everything outside a learner's code. Each check gets a new one, and a new load of that code. */
export interface World extends Site {
  readonly seed: number;
  /** The source of every id, amount and secret that a check makes up. */
  readonly random: SeededRandom;
  readonly db: FakeSupportDb;
  readonly customers: Customers;
  readonly statusPage: FakeStatusPage;
  readonly api: AcmeApi;
  /** Answers each request that no cue of `api` does. */
  readonly model: CuedModel;
  readonly traces: TraceLog;
  /** The vector store that holds the product docs. */
  readonly docsStoreId: string;
  /** All that answers HTTP here. A check may add to it. */
  readonly handlers: HttpHandler[];
  /** What the learner's tools have thrown, which the SDK hides from the model. */
  readonly toolErrors: readonly { text: string }[];

  /** Where the export that was loaded last is. */
  readonly lastLoaded?: { file: string };

  /** An export that the contract does not require, of a file such as "06-sessions/handle-message.ts". */
  loadOptional(path: string, name: string): Promise<unknown>;
  /** An export of an earlier step, with the reference standing in for all of them. */
  loadReference: Load;
  /** An export of an earlier step as the learner has it, even where the reference stands in. */
  loadOwn: Load;
  /** An export from a new load of the code, as after a restart. It costs far less than a process. */
  loadAfresh: Load;
  /** Whether the reference stands in for an earlier step. */
  isStoodIn(step: Step): boolean;

  /** A run's context for the logged-in customer, in a new conversation. */
  context(overrides?: Partial<SupportContext>): SupportContext;
  /** Whether Postgres is a server that may hold other people's tables, in other schemas. */
  sharesPostgres(): Promise<boolean>;
  /** A real second process. Its requests and its SupportDb calls come back to this world. */
  startProcess(): Promise<SecondProcess>;
  /** Runs a file in a process of its own, until that ends. An uncaught error there is thrown here. */
  runScript(path: string): Promise<ScriptResult>;
  /** Runs a file of Vitest tests, on a new load of the code. The contract must allow "vitest". */
  runTests(path: string, options?: TestRunOptions): Promise<TestResult[]>;
  /** Starts to watch timers, the learner's and their libraries'. Ask for it before you load any code. */
  clock(): Clock;
  /** Does `work` in a new world with a new load of the code, and gives that world. A throw just ends it. */
  rehearse(work: (scratch: World) => Promise<void>): Promise<World>;
  /** Keeps what `learn` finds for the later checks of the same code. The key is plain data. */
  once<Value>(key: unknown, learn: () => Promise<Value>): Promise<Value>;

  /** What has been printed during this check, on either stream. */
  printed(): string;
  /** Adds a line that the report shows under the check, passed or not. */
  note(line: string): void;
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
