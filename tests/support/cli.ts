import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { PACKAGE_ROOT } from "../../grader/paths.ts";

export const BIN = join(PACKAGE_ROOT, "bin", "agents-workbook.js");

export interface CliOptions {
  /** Another copy of the workbook to run. */
  bin?: string;
  cwd?: string;
  env?: NodeJS.ProcessEnv;
  /** Written to standard input, which is then closed. */
  input?: string;
}

export interface CliResult {
  code: number | null;
  stdout: string;
  stderr: string;
}

/** Starts the real command. `result` settles when it has ended. */
export function startCli(args: string[], { bin = BIN, cwd, env, input }: CliOptions = {}) {
  const child: ChildProcess = spawn(process.execPath, [bin, ...args], {
    cwd,
    env: {
      ...process.env,
      LAB_MODULE: undefined,
      INIT_CWD: undefined,
      FORCE_COLOR: undefined,
      ...env,
    },
  });
  const output = { stdout: "", stderr: "" };
  for (const name of ["stdout", "stderr"] as const) {
    child[name]?.setEncoding("utf8").on("data", (text) => {
      output[name] += text;
    });
  }
  if (input !== undefined) child.stdin?.end(input);
  const result = once(child, "close").then(([code]): CliResult => ({ code, ...output }));
  return { child, output, result };
}

export function runCli(args: string[], options: CliOptions = {}): Promise<CliResult> {
  return startCli(args, { input: "", ...options }).result;
}
