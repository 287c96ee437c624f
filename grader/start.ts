// Where the bin enters a build. It imports little, so that `grade` can start its process at once.
import { withEarlyProcess } from "./runner/early-process.ts";

export function start(buildDir: string, args: string[]): Promise<void> {
  const runCli = async (): Promise<void> => (await import("./cli.ts")).main(args);
  return args[0] === "grade" ? withEarlyProcess(buildDir, runCli) : runCli();
}
