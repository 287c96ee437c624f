import type { Problem } from "../course/learner-error.ts";
import { CHECK_LIMIT_MS, type RunnerApi } from "../protocol/checks.ts";
import type { DatabaseAddress } from "../protocol/database.ts";
import type {
  JobInput,
  JobName,
  JobOutcome,
  JobSetup,
  JobValue,
  Tables,
} from "../protocol/jobs.ts";
import type { Recording } from "../protocol/recording.ts";
import { ensureBuild } from "./build/current-build.ts";
import { HangRecord } from "./hang-record.ts";
import { type LiveLink, liveHost } from "./live-host.ts";
import { spawnChild } from "./processes/spawn.ts";
import { type Loads, StepProcess } from "./processes/step-process.ts";

/** On a real model no pause is skipped. The wait for the model itself is not counted. */
const LIVE_LIMIT_MS = 180_000;

export interface JobOptions {
  setup: Omit<JobSetup, "live">;
  signal: AbortSignal;
  live?: LiveLink;
  /** Asked when the code first needs Postgres. What it throws ends the job. */
  database?(): Promise<DatabaseAddress>;
  onTables?(tables: Tables): void;
  onChange?(recording: Recording): void;
  /** Given what the learner's code prints, as it prints it. */
  onOutput?(text: string): void;
}

export interface JobRun<Value = unknown> extends JobOutcome<Value> {
  output: string;
  /** Set when the learner's code ended the process. */
  exitCode?: number;
}

/**
 * Runs jobs in one process, in turn, under the limits that a check has. After a failure the next
 * job gets a new process, and so the learner's code as it is by then.
 */
export class JobRunner {
  #process?: StepProcess;

  constructor(private readonly options: JobOptions) {}

  get limitMs(): number {
    return this.options.live ? LIVE_LIMIT_MS : CHECK_LIMIT_MS;
  }

  async run<Name extends JobName>(
    name: Name,
    input: JobInput<Name>,
  ): Promise<JobRun<JobValue<Name>>> {
    const { signal, live, database, onOutput, onTables, onChange } = this.options;
    const env = live?.childEnvironment;
    this.#process ??= new StepProcess(spawnChild((await ensureBuild()).dir, "step", { env }));
    const child = this.#process;
    await child.ready;
    signal.throwIfAborted();

    const { limitMs } = this;
    const setup = { ...this.options.setup, live: live?.setup };
    // A salt of its own for each process, or a new one would mint its forerunner's call ids again.
    setup.idSalt &&= `${setup.idSalt}/${performance.now()}`;
    const done = new AbortController();
    let opening: Promise<DatabaseAddress> | undefined;
    const host: Partial<RunnerApi> = {
      emptyDatabase() {
        opening = database?.();
        return opening ?? Promise.reject(new Error("This job has no database."));
      },
      tablesChanged: (tables) => onTables?.(tables),
      runChanged: (recording) => onChange?.(recording),
      ...(live && liveHost(live, done.signal)),
    };
    const supervision = { work: "The run", limitMs, signal, host, onOutput };
    const ending = await child
      .supervise((peer) => peer.runJob({ name, input, setup, limitMs }), supervision)
      .finally(() => done.abort());

    const outcome =
      "outcome" in ending ? ending.outcome : outcomeOfLoss(ending.problem, ending.loads);
    const run = { ...outcome, output: ending.output, exitCode: child.process.exitCode };
    if (outcome.failure) await this.close();
    await opening;
    if (outcome.graderFault) throw new Error(outcome.graderFault);
    return run as JobRun<JobValue<Name>>;
  }

  async close(): Promise<void> {
    const child = this.#process;
    this.#process = undefined;
    await child?.stop();
  }
}

/** Runs jobs, and leaves no process behind however that ends. */
export async function withJobs<Result>(
  options: JobOptions,
  work: (jobs: JobRunner) => Promise<Result>,
): Promise<Result> {
  const jobs = new JobRunner(options);
  try {
    return await work(jobs);
  } finally {
    await jobs.close();
  }
}

function outcomeOfLoss(problem: Problem, loads: Loads): JobOutcome {
  const recording = { traces: [], spans: [], calls: [] };
  return { ...new HangRecord().lost(problem, loads), recording, warnings: [] };
}
