import { join } from "node:path";
import type { Problem } from "../../course/learner-error.ts";
import { connectToChild } from "../../protocol/channel.ts";
import { CHECK_LIMIT_MS } from "../../protocol/checks.ts";
import { type DatabaseAddress, PGLITE_MEMORY_MB, type PgliteApi } from "../../protocol/database.ts";
import type { LastWords } from "../../protocol/last-words.ts";
import { cacheDir, dependencyVersions } from "../build/current-build.ts";
import { OwnedProcess } from "../processes/owned-process.ts";
import { RunningTime } from "../processes/running-time.ts";
import { spawnPglite } from "../processes/spawn.ts";
import type { Database, KeptDatabase } from "./database.ts";
import { hasTemplate, saveTemplate } from "./template.ts";

const EMPTY_LIMIT_MS = 120_000;
const CLOSE_LIMIT_MS = 5_000;

const ENDLESS_QUERY = "Look for a WITH RECURSIVE that never ends, or a join with no condition.";

const COLLAPSES: Partial<Record<LastWords["state"], Problem>> = {
  "out-of-memory": {
    text: `A query took Postgres past its limit of ${PGLITE_MEMORY_MB} MB of memory. ${ENDLESS_QUERY}`,
  },
  overrun: {
    kind: "timeout",
    text: `Your queries did not finish within ${CHECK_LIMIT_MS / 1000} s. ${ENDLESS_QUERY}`,
  },
};

let firstStart: Promise<void> | undefined;

/** Postgres compiled to WebAssembly, in a process of its own and in memory. */
export async function startPglite(buildDir: string): Promise<Database> {
  const template = await ensureTemplate(buildDir);
  const { server, call } = startServer(buildDir);
  await call((api) => api.open(template));
  return {
    empty: async () => addressAt(await call((api) => api.empty(), EMPTY_LIMIT_MS)),
    isRunning: () => server.isAlive,
    collapse: () => COLLAPSES[server.lastWords()?.state ?? "exited"],
    stop: () => server.stop(),
  };
}

/** The same with its data in `dir`, which only one process at a time may open. */
export async function openKeptPglite(
  buildDir: string,
  dir: string,
  schema: string,
): Promise<KeptDatabase> {
  const template = await ensureTemplate(buildDir);
  const { server, call } = startServer(buildDir);
  return {
    address: addressAt(await call((api) => api.keep(template, dir, schema))),
    async close() {
      // Postgres recovers from an unclean end by itself, at its next start.
      await call((api) => api.close(), CLOSE_LIMIT_MS).catch(() => {});
      await server.stop();
    },
  };
}

function addressAt(port: number): DatabaseAddress {
  const settings = { host: "127.0.0.1", port, user: "postgres", database: "postgres" };
  return { settings, isSingleSession: true };
}

async function ensureTemplate(buildDir: string): Promise<string> {
  const version = dependencyVersions()["@electric-sql/pglite"]?.installed;
  const template = join(cacheDir(), `empty-database-${version}.tar`);
  if (hasTemplate(template)) return template;
  firstStart ??= createTemplate(buildDir, template).finally(() => {
    firstStart = undefined;
  });
  await firstStart;
  return template;
}

/** Creating a database takes far more memory than opening one, and that goes back with the process. */
async function createTemplate(buildDir: string, file: string): Promise<void> {
  const { server, call } = startServer(buildDir);
  const archive = await call((api) => api.createTemplate());
  await server.stop();
  saveTemplate(file, archive);
}

/** A call that fails, or overruns, stops the server. */
type Call = <Result>(
  work: (api: PgliteApi) => Promise<Result>,
  limitMs?: number,
) => Promise<Result>;

function startServer(buildDir: string): { server: OwnedProcess; call: Call } {
  const server = new OwnedProcess(spawnPglite(buildDir));
  const api = connectToChild<PgliteApi>(server.child, {});
  const stopped = async (): Promise<never> => {
    await server.ended;
    throw new Error(`Postgres (PGlite) stopped. ${server.stderr.slice(-500)}`);
  };
  const call: Call = async (work, limitMs) => {
    const time = new RunningTime(limitMs, () => void server.stop());
    try {
      return await Promise.race([work(api), stopped()]);
    } catch (error) {
      await server.stop();
      throw error;
    } finally {
      time.stop();
    }
  };
  return { server, call };
}
