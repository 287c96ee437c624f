import type pg from "pg";
import { LearnerError } from "../../course/learner-error.ts";
import type { DatabaseAddress } from "../../protocol/database.ts";
import { notCounting } from "../limits/watchdog.ts";
import { sockets } from "./network.ts";

/** Long enough to queue behind other queries on a busy machine, and short of a check's limit. */
const CONNECT_TIMEOUT_MS = 5_000;
const SERVER_CONNECTIONS = 10;
const LEAVES_ITS_SCHEMA =
  /\b(?:table|exists|into|from|join|update|on)\s+("?public"?\s*\.\s*"?\w+"?)|\bcreate\s+schema\b|\bset\s+(?:local\s+)?search_path\b/i;

export async function openPool({ settings, isSingleSession }: DatabaseAddress): Promise<pg.Pool> {
  const { Pool } = await import("pg");
  const { host, port, password } = settings;
  if (host.startsWith("/")) sockets.allow(`${host.replace(/\/$/, "")}/.s.PGSQL.${port}`);
  else sockets.allow(host, port);

  const pool = new Pool({
    ...settings,
    // In a function, where printing the pool does not show it.
    password: () => password ?? "",
    // Overlapping transactions on several connections to one session would mix.
    max: isSingleSession ? 1 : SERVER_CONNECTIONS,
    connectionTimeoutMillis: CONNECT_TIMEOUT_MS,
    allowExitOnIdle: true,
    async onConnect(client) {
      // Named statements belong to the session, so on PGlite they outlive their connection.
      if (!isSingleSession) return keepInSchema(client);
      excuseWaits(client);
      await client.query("DEALLOCATE ALL");
    },
  });
  // The runner cuts connections when it empties the database.
  return pool.on("error", () => {}).on("connect", (client) => client.on("error", () => {}));
}

/** PGlite keeps the time of a check's queries itself, since only it knows how much time it got. */
function excuseWaits(client: pg.ClientBase): void {
  const { query } = client;
  client.query = (...args: unknown[]) => {
    const callback = args.at(-1);
    if (typeof callback !== "function") {
      const result = Reflect.apply(query, client, args);
      return result instanceof Promise ? notCounting(result) : result;
    }
    let done = (): void => {};
    const answered = (...results: unknown[]): void => {
      done();
      callback(...results);
    };
    Reflect.apply(query, client, args.with(-1, answered));
    void notCounting(
      new Promise<void>((resolve) => {
        done = resolve;
      }),
    );
  };
}

/** On the user's server only the grader's schema is emptied between checks, and dropped afterwards. */
function keepInSchema(client: pg.ClientBase): void {
  const { query } = client;
  client.query = (...args: [string | { text?: string }, ...unknown[]]) => {
    const sql = typeof args[0] === "string" ? args[0] : args[0]?.text;
    const [words, name] = LEAVES_ITS_SCHEMA.exec(sql?.replace(/'[^']*'/g, "''") ?? "") ?? [];
    if (!words) return Reflect.apply(query, client, args);
    throw new LearnerError(
      `Your SQL names a schema (${name ?? words}), so it was not run. With --database-url your code ` +
        "gets a schema of its own on that server, and must stay in it. Leave table names unqualified.",
    );
  };
}
