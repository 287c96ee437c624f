import { type ChildProcess, fork } from "node:child_process";
import { mkdtempSync, realpathSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { CHILD_NODE_FLAGS, childEnvironment } from "./child-environment.ts";

export interface ProcessOptions {
  /** Waits for a debugger before it runs anything. */
  inspect?: boolean;
  /** Added to the scrubbed environment. */
  env?: NodeJS.ProcessEnv;
}

/** Give it to a StepProcess before the event loop turns, or its end may go unheard. */
export interface Spawned {
  child: ChildProcess;
  scratchDir: string;
  inspect?: boolean;
}

/** Starts a process for a learner's code, in a scratch folder of its own. */
export function spawnStep(buildDir: string, { inspect, env }: ProcessOptions = {}): Spawned {
  const scratchDir = realpathSync(mkdtempSync(join(tmpdir(), "agents-workbook-")));
  const child = fork(join(buildDir, "launch.cjs"), ["step"], {
    cwd: scratchDir,
    env: { ...childEnvironment(scratchDir), ...env, WORKBOOK_INSPECT: inspect ? "1" : undefined },
    execArgv: [...CHILD_NODE_FLAGS, ...(inspect ? ["--inspect-wait"] : [])],
    serialization: "advanced",
    stdio: ["ignore", "pipe", "pipe", "ipc"],
    // A process group of its own, so that one signal ends whatever it has started.
    detached: process.platform !== "win32",
  });
  return { child, scratchDir, inspect };
}
