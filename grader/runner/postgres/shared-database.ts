import type { Problem } from "../../course/learner-error.ts";
import type { DatabaseAddress } from "../../protocol/database.ts";
import type { Database } from "./database.ts";
import type { DatabasePool } from "./database-pool.ts";

/** One check's use of the database. */
export interface DatabaseTurn {
  /** Settles when the turn has come, and the database is empty. */
  address: Promise<DatabaseAddress>;
  /** Says why, if the check brought the database down. One that may be stuck is replaced too. */
  end(options: { mayBeStuck: boolean }): Promise<Problem | undefined>;
}

/** One Postgres for all the steps of a grading, because starting it is slow. Checks take turns. */
export class SharedDatabase {
  #database?: Promise<Database>;
  #lastTurn: Promise<void> = Promise.resolve();

  constructor(private readonly pool: DatabasePool) {}

  /** Called ahead of need, it saves a check the wait. */
  start(): Promise<Database> {
    this.#database ??= this.pool.take();
    this.#database.catch(() => {});
    return this.#database;
  }

  takeTurn(): DatabaseTurn {
    const address = this.#lastTurn.then(async () => (await this.start()).empty());
    let release = (): void => {};
    this.#lastTurn = new Promise((resolve) => {
      release = resolve;
    });
    return {
      address,
      end: async ({ mayBeStuck }) => {
        const database = await address.then(
          () => this.#database,
          () => undefined,
        );
        const problem = database?.collapse?.();
        if (mayBeStuck || problem) await this.#letGo((stuck) => stuck.stop());
        release();
        return problem;
      },
    };
  }

  close(): Promise<void> {
    return this.#letGo((database) => this.pool.giveBack(database));
  }

  async #letGo(dispose: (database: Database) => Promise<void> | void): Promise<void> {
    const database = this.#database;
    this.#database = undefined;
    await database?.then(dispose, () => {});
  }
}
