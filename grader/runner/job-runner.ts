import type { RefundRecord } from "../../fixtures/acme/fake-support-db.ts";
import type { Problem } from "../course/learner-error.ts";
import type {
  JobInput,
  JobName,
  JobOutcome,
  JobValue,
  PlainRequest,
  PlainResponse,
  StageSetup,
} from "../protocol/jobs.ts";
import { explainOverrun, FLOOD } from "../protocol/process-endings.ts";
import { startTimeLimit } from "../protocol/time-limit.ts";
import { ensureBuild } from "./build/current-build.ts";
import { OutputLog } from "./output-log.ts";
import { spawnStep } from "./spawn-step.ts";
import { StepProcess } from "./step-process.ts";
import { CHECK_LIMIT_MS } from "./supervise-check.ts";

/** A real model may take minutes over what the fake does at once. */
const LIVE_LIMIT_MS = 180_000;

/** The way to the real API. The command holds the key, and a job's process never sees it. */
export interface LiveLink {
  setup: StageSetup["live"];
  childEnvironment: NodeJS.ProcessEnv;
  send(request: PlainRequest, signal: AbortSignal): Promise<PlainResponse>;
}

export interface JobOptions {
  setup: Omit<StageSetup, "live">;
  signal: AbortSignal;
  live?: LiveLink;
  onRefund?(record: RefundRecord): void;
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
    const { signal, live, onOutput } = this.options;
    this.#process ??= new StepProcess(
      spawnStep((await ensureBuild()).dir, { env: live?.childEnvironment }),
    );
    const child = this.#process;
    await child.ready;
    signal.throwIfAborted();
    child.output = new OutputLog(onOutput);
    const outcome = await this.#supervise(child, name, input);
    const run = { ...outcome, output: String(child.output), exitCode: child.exitCode };
    if (outcome.failure) await this.close();
    if (outcome.graderFault) throw new Error(outcome.graderFault);
    return run as JobRun<JobValue<Name>>;
  }

  async close(): Promise<void> {
    const child = this.#process;
    this.#process = undefined;
    await child?.stop();
  }

  #supervise(child: StepProcess, name: JobName, input: JobInput<JobName>): Promise<JobOutcome> {
    const { signal, live, onRefund } = this.options;
    const setup = { ...this.options.setup, live: live?.setup };
    // A salt of its own for each process, or a new one would mint its forerunner's call ids again.
    setup.idSalt &&= `${setup.idSalt}/${performance.now()}`;
    const done = new AbortController();
    return new Promise<JobOutcome>((resolve, reject) => {
      let loading: { path: string; isDone: boolean } | undefined;
      const lose = (problem: Problem): void => resolve(outcomeOfLoss(problem, loading));
      child.listener = {
        loading(path, isDone) {
          loading = { path, isDone };
        },
        emptyDatabase: () => Promise.reject(new Error("This job has no database.")),
        flooded: () => lose(FLOOD),
        refundWritten: onRefund,
        sendLive: live && ((request) => live.send(request, done.signal)),
      };
      const overrun = (): void => lose(explainOverrun("The run", this.limitMs, child.lastWords()));
      done.signal.addEventListener("abort", startTimeLimit(child.pid, this.limitMs, overrun));
      signal.addEventListener("abort", () => reject(signal.reason), { signal: done.signal });
      void child.ended.then(() => done.signal.aborted || lose(child.death()));
      child.peer
        .runJob({ name, input, setup })
        .then((outcome) => child.flush().then(() => resolve(outcome)), reject);
    }).finally(() => done.abort());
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

function outcomeOfLoss(
  { text, at, kind }: Problem,
  loading?: { path: string; isDone: boolean },
): JobOutcome {
  const didNotLoad = loading?.isDone === false;
  return {
    status: kind === "timeout" ? "timeout" : "failed",
    failure: {
      happened: didNotLoad ? `${loading.path} did not load. ${text}` : text,
      at: at ?? (loading && { file: loading.path }),
      didNotLoad,
    },
    recording: { traces: [], spans: [], calls: [] },
    warnings: [],
  };
}
