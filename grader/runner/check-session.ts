import { explainOverrun, FLOOD } from "../child/process-endings.ts";
import type { CheckOutcome, CheckRequest } from "../child/protocol.ts";
import { startTimeLimit } from "../child/time-limit.ts";
import type { Problem } from "../loader/learner-error.ts";
import type { Database } from "../postgres/database.ts";
import { OutputLog } from "./output-log.ts";
import type { Resources } from "./resources.ts";
import type { StepProcess } from "./step-process.ts";

export const CHECK_LIMIT_MS = 15_000;
/** After this many overruns in a row, the checks that need the same files are not waited for. */
const OVERRUNS_BEFORE_SKIPPING = 2;

export interface CheckRun extends CheckOutcome {
  output: string;
  durationMs: number;
}

interface Loads {
  files: string[];
  unfinished?: string;
}

/** Runs one step's checks in turn. It keeps the clock, and replaces a process that hangs or dies. */
export class CheckSession {
  readonly #unusable: Record<string, Problem> = {};
  #overruns: string[][] = [];
  #process?: StepProcess;
  #database?: Promise<Database>;

  constructor(
    private readonly resources: Resources,
    private readonly signal?: AbortSignal,
  ) {}

  /** Starts Postgres now, for a check that will ask for it. */
  database(): Promise<Database> {
    this.#database ??= this.resources.takeDatabase();
    this.#database.catch(() => {});
    return this.#database;
  }

  async run(request: Omit<CheckRequest, "unusable">): Promise<CheckRun> {
    this.signal?.throwIfAborted();
    if (!this.#process?.isAlive) await this.#dropProcess();
    this.#process ??= this.resources.takeProcess();
    const child = this.#process;
    await child.ready;
    this.signal?.throwIfAborted();

    const started = performance.now();
    const loads: Loads = { files: [] };
    child.output = new OutputLog();
    const ending = await this.#supervise(child, { ...request, unusable: this.#unusable }, loads);
    const durationMs = Math.round(performance.now() - started);
    const outcome = "status" in ending ? ending : await this.#afterLoss(ending, loads);
    if (outcome.graderFault) throw new Error(outcome.graderFault);
    this.#countOverruns(outcome, loads);
    return { ...outcome, output: String(child.output), durationMs };
  }

  async close(): Promise<void> {
    if (this.#process && !this.signal?.aborted) await this.resources.returnProcess(this.#process);
    else await this.#dropProcess();
    await this.#database?.then(
      (database) => this.resources.returnDatabase(database),
      () => {},
    );
  }

  /** The check's outcome, or the problem that cost the process its life. */
  async #supervise(
    child: StepProcess,
    request: CheckRequest,
    loads: Loads,
  ): Promise<CheckOutcome | Problem> {
    let stopClock = (): void => {};
    let onAbort = (): void => {};
    try {
      return await new Promise((resolve, reject) => {
        const restartClock = (): void => {
          stopClock();
          if (this.resources.options.inspect) return;
          const overrun = (): void =>
            resolve(explainOverrun("The check", CHECK_LIMIT_MS, child.lastWords()));
          stopClock = startTimeLimit(child.pid, CHECK_LIMIT_MS, overrun);
        };
        child.listener = {
          loading(path, isDone) {
            loads.files.push(path);
            loads.unfinished = isDone ? undefined : path;
          },
          // Starting Postgres is our time and not the learner's.
          emptyDatabase: () => {
            stopClock();
            const address = this.database().then((database) => database.empty());
            address.then(restartClock, reject);
            return address;
          },
          restartClock,
          flooded: () => resolve(FLOOD),
        };
        onAbort = () => reject(this.signal?.reason);
        this.signal?.addEventListener("abort", onAbort);
        restartClock();
        void child.ended.then(() => resolve(child.death()));
        child.peer
          .runCheck(request)
          .then((outcome) => child.flush().then(() => resolve(outcome)), reject);
      });
    } finally {
      stopClock();
      child.listener = undefined;
      this.signal?.removeEventListener("abort", onAbort);
    }
  }

  async #afterLoss(problem: Problem, { files, unfinished }: Loads): Promise<CheckOutcome> {
    await this.#dropProcess();
    // The database may be stuck in the query that caused the overrun.
    if (problem.kind === "timeout") await this.#dropDatabase();
    const file = unfinished ?? files.at(-1);
    const at = problem.at ?? (file ? { file } : undefined);
    const text = unfinished ? `${unfinished} did not load. ${problem.text}` : problem.text;
    if (unfinished) this.#unusable[unfinished] = { text, at, kind: problem.kind ?? "load" };
    return {
      status: problem.kind === "timeout" ? "timeout" : "failed",
      failure: { happened: text, at },
    };
  }

  #countOverruns({ status, failure }: CheckOutcome, { files }: Loads): void {
    if (status === "skipped") return;
    this.#overruns = status === "timeout" ? [...this.#overruns, files] : [];
    if (this.#overruns.length < OVERRUNS_BEFORE_SKIPPING) return;
    for (const file of files.filter((path) => this.#overruns.at(-2)?.includes(path))) {
      const text = `Not run: ${file} did not finish in ${OVERRUNS_BEFORE_SKIPPING} checks in a row.`;
      this.#unusable[file] ??= { kind: "skipped", text, at: failure?.at };
    }
  }

  async #dropProcess(): Promise<void> {
    const child = this.#process;
    this.#process = undefined;
    if (child) await this.resources.stopProcess(child);
  }

  async #dropDatabase(): Promise<void> {
    const database = this.#database;
    this.#database = undefined;
    await database?.then(
      (started) => started.stop(),
      () => {},
    );
  }
}
