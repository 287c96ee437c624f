import { fork } from "node:child_process";
import { once } from "node:events";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { connectToChild } from "../../protocol/channel.ts";
import type { DatabaseAddress } from "../../protocol/database.ts";
import { cacheDir, dependencyVersions } from "../build/current-build.ts";
import { childEnvironment } from "../child-environment.ts";
import type { Database, KeptDatabase } from "./database.ts";
import type { PgliteServerApi } from "./pglite-server.ts";
import { hasTemplate } from "./template.ts";

const EMPTY_LIMIT_MS = 60_000;
const CLOSE_LIMIT_MS = 5_000;

let firstStart: Promise<unknown> | undefined;

/** Postgres compiled to WebAssembly, in a process of its own and in memory. */
export async function startPglite(buildDir: string): Promise<Database> {
  const template = await ensureTemplate(buildDir);
  const { call, isRunning, stop } = startServer(buildDir);
  await call((server) => server.open(template));
  return {
    async empty() {
      const timer = setTimeout(stop, EMPTY_LIMIT_MS);
      const port = await call((server) => server.empty()).finally(() => clearTimeout(timer));
      return addressAt(port);
    },
    isRunning,
    stop,
  };
}

/** The same with its data in `dir`, which only one process at a time may open. */
export async function openKeptPglite(
  buildDir: string,
  dir: string,
  schema: string,
): Promise<KeptDatabase> {
  const template = await ensureTemplate(buildDir);
  const { call, stop } = startServer(buildDir);
  const close = async (): Promise<void> => {
    const timer = setTimeout(stop, CLOSE_LIMIT_MS);
    // Postgres recovers from an unclean end by itself, at its next start.
    await call((server) => server.close()).catch(() => {});
    clearTimeout(timer);
    await stop();
  };
  try {
    return {
      address: addressAt(await call((server) => server.keep(template, dir, schema))),
      close,
    };
  } catch (error) {
    await stop();
    throw error;
  }
}

function addressAt(port: number): DatabaseAddress {
  return { url: `postgres://postgres@127.0.0.1:${port}/postgres`, isSingleSession: true };
}

async function ensureTemplate(buildDir: string): Promise<string> {
  const version = dependencyVersions()["@electric-sql/pglite"]?.installed;
  const template = join(cacheDir(), `empty-database-${version}.tar`);
  if (!hasTemplate(template)) {
    // Creating a database takes far more memory than opening one, and that goes back with the process.
    firstStart ??= withServer(buildDir, (call) =>
      call((server) => server.createTemplate(template)),
    ).finally(() => {
      firstStart = undefined;
    });
    await firstStart;
  }
  return template;
}

type Call = <Result>(work: (server: PgliteServerApi) => Promise<Result>) => Promise<Result>;

async function withServer(buildDir: string, work: (call: Call) => Promise<void>): Promise<void> {
  const { call, stop } = startServer(buildDir);
  await work(call).finally(stop);
}

function startServer(buildDir: string): Omit<Database, "empty"> & { call: Call } {
  const child = fork(join(buildDir, "pglite.mjs"), {
    env: childEnvironment(tmpdir()),
    execArgv: [],
    serialization: "advanced",
    stdio: ["ignore", "ignore", "pipe", "ipc"],
  });
  let lastOutput = "";
  child.stderr?.on("data", (text) => {
    lastOutput = String(text).slice(-500);
  });
  const closed = once(child, "close");
  const server = connectToChild<PgliteServerApi>(child, {});
  const failed = async (): Promise<never> => {
    await closed;
    throw new Error(`Postgres (PGlite) stopped. ${lastOutput}`);
  };
  return {
    call: (work) => Promise.race([work(server), failed()]),
    isRunning: () => !child.killed && child.exitCode === null && child.signalCode === null,
    async stop() {
      child.kill("SIGKILL");
      await closed;
    },
  };
}
