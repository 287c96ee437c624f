// The command's bundle starts here. Little is imported, so that `grade` can start a process at once.
import { withEarlyProcess } from "./runner/early-process.ts";

export function start(buildDir: string, args: string[]): Promise<void> {
  const runCli = async (): Promise<void> => (await loadCli()).main(args);
  return args[0] === "grade" ? withEarlyProcess(buildDir, runCli) : runCli();
}

export function loadCli(): Promise<typeof import("./cli.ts")> {
  return import("./cli.ts");
}
