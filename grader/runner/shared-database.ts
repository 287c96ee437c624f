import type { DatabaseAddress } from "../protocol/database.ts";
import type { Database } from "./postgres/database.ts";
import type { Resources } from "./resources.ts";

/** One check's use of the database. */
export interface DatabaseTurn {
  /** Settles when the turn has come, and the database is empty. */
  address: Promise<DatabaseAddress>;
  /** A database that may be stuck in a query is stopped, and the next turn gets a new one. */
  end(options: { mayBeStuck: boolean }): Promise<void>;
}

/** One Postgres for all the steps of a grading, because starting it is slow. Checks take turns. */
export class SharedDatabase {
  #database?: Promise<Database>;
  #lastTurn: Promise<void> = Promise.resolve();

  constructor(private readonly resources: Resources) {}

  /** Called ahead of need, it saves a check the wait. */
  start(): Promise<Database> {
    this.#database ??= this.resources.takeDatabase();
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
        await address.catch(() => {});
        if (mayBeStuck) await this.#letGo((database) => database.stop());
        release();
      },
    };
  }

  close(): Promise<void> {
    return this.#letGo((database) => this.resources.returnDatabase(database));
  }

  async #letGo(dispose: (database: Database) => Promise<void> | void): Promise<void> {
    const database = this.#database;
    this.#database = undefined;
    await database?.then(dispose, () => {});
  }
}
