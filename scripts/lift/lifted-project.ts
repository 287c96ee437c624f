// A lifted project, used as its README says.
import assert from "node:assert/strict";
import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import { PACKAGE_ROOT } from "../../grader/paths.ts";
import { env, run } from "../shell.ts";

export const BIN = join(PACKAGE_ROOT, "bin", "agents-workbook.js");
const WAIT_MS = 180_000;

export interface Started {
  origin: string;
  child: ChildProcess;
  /** Standard output so far. */
  output(): string;
  exited: Promise<unknown[]>;
  /** As a crash would: the whole process group, with no warning. */
  kill(): void;
}

const running = new Set<Started>();

/** Starts a server, and waits for it to print where it listens. */
export async function start(cwd: string, command: string[], settings = {}): Promise<Started> {
  const [program = "", ...args] = command;
  const child = spawn(program, args, {
    cwd,
    env: { ...env, ...settings },
    detached: true,
    stdio: ["ignore", "pipe", "inherit"],
  });
  let output = "";
  child.stdout.on("data", (chunk) => {
    output += chunk;
  });
  const kill = (): void => void process.kill(-Number(child.pid), "SIGKILL");
  const started = { origin: "", child, output: () => output, exited: once(child, "close"), kill };
  running.add(started);
  void started.exited.then(() => running.delete(started));
  started.origin = await until(`${command.join(" ")} listens`, () => {
    assert(running.has(started), `${command.join(" ")} ended:\n${output}`);
    return /http:\/\/127\.0\.0\.1:\d+/.exec(output)?.[0];
  });
  return started;
}

export function killAll(): void {
  for (const started of running) started.kill();
}

export function startDesk(dir: string, settings = {}): Promise<Started> {
  return start(dir, ["npm", "start"], { PORT: "0", ...settings });
}

/** Sends SIGTERM to npm alone, as a process manager does. */
export async function stopDesk(desk: Started): Promise<void> {
  desk.child.kill("SIGTERM");
  assert.deepEqual(await desk.exited, [0, null]);
  assert.match(desk.output(), /"event":"stopped"/);
}

/** Copies the example settings, migrates, and gives the demo customer's token. */
export async function setUp(dir: string, databaseUrl: string, apiOrigin: string): Promise<string> {
  const settings = readFileSync(join(dir, ".env.example"), "utf8")
    .replace("postgres://localhost/desk", databaseUrl)
    .replaceAll("http://127.0.0.1:8787", apiOrigin);
  writeFileSync(join(dir, ".env"), settings);
  await run(dir, "npm run migrate");
  return /tok_\w+/.exec(await run(dir, "npm run -s demo"))?.[0] ?? assert.fail("No token.");
}

export function post(
  origin: string,
  token: string,
  path: string,
  text?: string,
): Promise<Response> {
  return fetch(`${origin}/conversations/${path}`, {
    method: "POST",
    headers: { authorization: `Bearer ${token}` },
    body: text && JSON.stringify({ text }),
  });
}

export async function until<Value>(what: string, find: () => Value | undefined): Promise<Value> {
  for (const deadline = Date.now() + WAIT_MS; Date.now() < deadline; await delay(50)) {
    const found = find();
    if (found) return found;
  }
  throw new Error(`Waited in vain until ${what}.`);
}
