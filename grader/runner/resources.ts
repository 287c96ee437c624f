import type { Database } from "../postgres/database.ts";
import { type ProcessOptions, StepProcess } from "./step-process.ts";

export interface ResourceOptions extends ProcessOptions {
  /** A Postgres server to use in place of PGlite. */
  databaseUrl?: string;
}

/** The processes and databases of one grader. Closing it leaves none of them behind. */
export class Resources {
  readonly #processes = new Set<StepProcess>();
  readonly #databases: Promise<Database>[] = [];
  readonly #idleDatabases: Database[] = [];
  #spare?: StepProcess;
  #isClosed = false;

  constructor(
    readonly buildDir: string,
    readonly options: ResourceOptions = {},
  ) {}

  /** Starts a process ahead of need, so that the next step does not wait for the SDK to load. */
  startSpare(prepare?: (spare: StepProcess, isStillSpare: () => boolean) => Promise<void>): void {
    if (this.#isClosed || this.#spare) return;
    const spare = this.#startProcess();
    this.#spare = spare;
    if (prepare) spare.delayReady(() => prepare(spare, () => this.#spare === spare));
  }

  takeProcess(): StepProcess {
    const spare = this.#spare;
    this.#spare = undefined;
    return spare?.isAlive ? spare : this.#startProcess();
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
    await Promise.all([...this.#processes].map((child) => this.stopProcess(child)));
    await Promise.allSettled(this.#databases.map(async (database) => (await database).stop()));
  }

  #startProcess(): StepProcess {
    this.#refuseIfClosed();
    const child = new StepProcess(this.buildDir, this.options);
    this.#processes.add(child);
    return child;
  }

  async #startDatabase(): Promise<Database> {
    const { databaseUrl } = this.options;
    if (databaseUrl)
      return (await import("../postgres/server-database.ts")).connectToServer(databaseUrl);
    return (await import("../postgres/pglite-database.ts")).startPglite(this.buildDir);
  }

  #refuseIfClosed(): void {
    if (this.#isClosed) throw new Error("The grader has been closed.");
  }
}
