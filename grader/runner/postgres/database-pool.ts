import type { Database } from "./database.ts";

/** The databases of one grader. Starting one is slow, so those that are given back are used again. */
export class DatabasePool {
  readonly #started: Promise<Database>[] = [];
  readonly #idle: Database[] = [];
  #isClosed = false;

  constructor(
    private readonly buildDir: string,
    private readonly serverUrl: string | undefined,
  ) {}

  /** A database for one user at a time. */
  async take(): Promise<Database> {
    if (this.#isClosed) throw new Error("The grader has been closed.");
    const idle = this.#idle.pop();
    if (idle) return idle.isRunning() ? idle : this.take();
    const starting = this.#start();
    this.#started.push(starting);
    return starting;
  }

  giveBack(database: Database): void {
    this.#idle.push(database);
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    await Promise.allSettled(this.#started.map(async (database) => (await database).stop()));
  }

  async #start(): Promise<Database> {
    return this.serverUrl
      ? (await import("./server-database.ts")).connectToServer(this.serverUrl)
      : (await import("./pglite-database.ts")).startPglite(this.buildDir);
  }
}
