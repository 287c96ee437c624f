import { takeEarlyProcess } from "./early-process.ts";
import type { Database } from "./postgres/database.ts";
import { type ProcessOptions, spawnStep } from "./spawn-step.ts";
import { StepProcess } from "./step-process.ts";

export interface ResourceOptions extends ProcessOptions {
  /** A Postgres server to use in place of PGlite. */
  databaseUrl?: string;
  /**
   * Lets one process serve several gradings in turn, which is several times as fast. A timer or a
   * global that one leaves behind could reach the next, so this is for our own corpus and mutants.
   */
  reuseProcesses?: boolean;
}

/** Node never unloads a module, so a process that is used again grows. */
const USES_OF_A_PROCESS = 12;

/** The processes and databases of one grader. Closing it leaves none of them behind. */
export class Resources {
  /** With the number of steps that each has served. */
  readonly #processes = new Map<StepProcess, number>();
  readonly #idleProcesses: StepProcess[] = [];
  readonly #databases: Promise<Database>[] = [];
  readonly #idleDatabases: Database[] = [];
  readonly #spares: StepProcess[] = [];
  #isClosed = false;

  constructor(
    readonly buildDir: string,
    readonly options: ResourceOptions = {},
  ) {}

  /** Starts processes ahead of need, so that the next step does not wait for the SDK to load. */
  startSpares(
    count: number,
    prepare?: (spare: StepProcess, isStillSpare: () => boolean) => Promise<void>,
  ): void {
    while (!this.#isClosed && this.#spares.length < count) {
      const spare = this.#startProcess();
      this.#spares.push(spare);
      if (prepare) spare.delayReady(() => prepare(spare, () => this.#spares.includes(spare)));
    }
  }

  takeProcess(): StepProcess {
    const spare = this.#spares.shift() ?? this.#idleProcesses.pop();
    return spare?.isAlive ? spare : this.#startProcess();
  }

  /** For a process whose last check ended by itself. */
  returnProcess(child: StepProcess): void {
    const uses = (this.#processes.get(child) ?? 0) + 1;
    if (this.options.reuseProcesses && uses < USES_OF_A_PROCESS) {
      this.#processes.set(child, uses);
      this.#idleProcesses.push(child);
    } else {
      this.discardProcess(child);
    }
  }

  /** Stops a process without making a verdict wait for that. `close` sees it through. */
  discardProcess(child: StepProcess): void {
    this.stopProcess(child).catch(() => {});
  }

  async stopProcess(child: StepProcess): Promise<void> {
    await child.stop();
    this.#processes.delete(child);
  }

  /** A database for one user at a time. Starting one is slow, so returned ones are used again. */
  async takeDatabase(): Promise<Database> {
    this.#refuseIfClosed();
    const idle = this.#idleDatabases.pop();
    if (idle) return idle.isRunning() ? idle : this.takeDatabase();
    const starting = this.#startDatabase();
    this.#databases.push(starting);
    return starting;
  }

  returnDatabase(database: Database): void {
    this.#idleDatabases.push(database);
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    await Promise.all([...this.#processes.keys()].map((child) => this.stopProcess(child)));
    await Promise.allSettled(this.#databases.map(async (database) => (await database).stop()));
  }

  #startProcess(): StepProcess {
    this.#refuseIfClosed();
    const { inspect, env } = this.options;
    const early = inspect || env ? undefined : takeEarlyProcess();
    const child = early ?? new StepProcess(spawnStep(this.buildDir, this.options));
    this.#processes.set(child, 0);
    return child;
  }

  async #startDatabase(): Promise<Database> {
    const { databaseUrl } = this.options;
    if (databaseUrl)
      return (await import("./postgres/server-database.ts")).connectToServer(databaseUrl);
    return (await import("./postgres/pglite-database.ts")).startPglite(this.buildDir);
  }

  #refuseIfClosed(): void {
    if (this.#isClosed) throw new Error("The grader has been closed.");
  }
}
