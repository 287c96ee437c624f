// The command starts here. Little is imported, so that `grade` can start a process at once.
import { runBundle } from "../protocol/cached-bundle.ts";
import { type Spawned, spawnChild } from "../runner/processes/spawn.ts";
import type * as Cli from "./main.ts";

export function start(buildDir: string, args: string[]): Promise<void> {
  const early = args[0] === "grade" ? trySpawn(buildDir) : undefined;
  return runBundle<typeof Cli>(buildDir, "cli").exports.main(args, early);
}

/** The runner meets the same fault when it starts a process, and reports it. */
function trySpawn(buildDir: string): Spawned | undefined {
  try {
    return spawnChild(buildDir, "step");
  } catch {
    return undefined;
  }
}
