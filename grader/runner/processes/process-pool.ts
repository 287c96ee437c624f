import { type ProcessOptions, type Spawned, spawnChild } from "./spawn.ts";
import { StepProcess } from "./step-process.ts";

/** The first process of `grade` starts before the command line is even read, and loads meanwhile. */
let early: StepProcess | undefined;

export async function withEarlyProcess(
  spawned: Spawned | undefined,
  work: () => Promise<void>,
): Promise<void> {
  early = spawned && new StepProcess(spawned);
  try {
    await work();
  } finally {
    await early?.stop();
  }
}

type Prepare = (spare: StepProcess, isStillSpare: () => boolean) => Promise<void>;

/** The step processes of one grader. Each is taken once, and none is left when the pool closes. */
export class ProcessPool {
  readonly #running = new Set<StepProcess>();
  #spare?: StepProcess;
  #isClosed = false;

  constructor(private readonly buildDir: string) {}

  /** Starts a process ahead of need, so that the next step does not wait for the SDK to load. */
  startSpare(prepare?: Prepare): void {
    if (this.#isClosed || this.#spare) return;
    const spare = this.#start({});
    this.#spare = spare;
    spare.ready = spare.ready.then(() => prepare?.(spare, () => this.#spare === spare));
    spare.ready.catch(() => {});
  }

  /** A process that has never held a learner's code. */
  take(options: ProcessOptions = {}): StepProcess {
    const isPlain = Object.values(options).every((value) => !value);
    const waiting = isPlain ? (this.#spare ?? early) : undefined;
    if (!waiting) return this.#start(options);
    if (waiting === early) early = undefined;
    this.#spare = undefined;
    this.#running.add(waiting);
    return waiting.process.isAlive ? waiting : this.#start(options);
  }

  async stop(child: StepProcess): Promise<void> {
    await child.stop();
    this.#running.delete(child);
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    await Promise.all(Array.from(this.#running, (child) => this.stop(child)));
  }

  #start(options: ProcessOptions): StepProcess {
    if (this.#isClosed) throw new Error("The grader has been closed.");
    const child = new StepProcess(spawnChild(this.buildDir, "step", options));
    this.#running.add(child);
    return child;
  }
}
