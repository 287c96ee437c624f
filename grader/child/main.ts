// Everything that runs beside a learner's code is compiled from here into one bundle.

import { syncBuiltinESMExports } from "node:module";
import type { SourceLocation } from "../course/learner-error.ts";
import type { ModuleView } from "../protocol/module-view.ts";
import { IS_CONFINED, startGuard } from "./guard/guard.ts";
import { startWatchdog } from "./limits/watchdog.ts";
import { optimiseLate } from "./optimise-late.ts";
import { locateStack } from "./stacks/explain-error.ts";
import { mapStackTraces } from "./stacks/source-maps.ts";

export interface Launch {
  role: string;
  isUnlocked: boolean;
  buildDir: string;
  saveCodeCache(): void;
}

const STACK_FRAMES = 60;

export async function start({ role, isUnlocked, buildDir, saveCodeCache }: Launch): Promise<void> {
  // The learner's frame often lies under a dozen of the SDK's.
  Error.stackTraceLimit = STACK_FRAMES;
  mapStackTraces();
  if (role === "prepare") {
    const { runCommonCode, writeCatalogue } = await import("./prepare.ts");
    await runCommonCode(buildDir);
    saveCodeCache();
    return writeCatalogue(buildDir);
  }
  const current: { view?: ModuleView } = {};
  const locate = (): SourceLocation | undefined =>
    current.view && locateStack(new Error().stack, current.view);
  startWatchdog(buildDir, locate);
  const parent =
    role === "subprocess"
      ? (await import("./subprocess-main.ts")).serveWorld(current)
      : (await import("./step-main.ts")).serveRunner(current);
  optimiseLate();
  if (IS_CONFINED) {
    withholdThreads();
    startGuard({ isUnlocked, locate, report: parent.interfered.asEvent });
  }
  void parent.ready();
}

/** Node's permission model does not reach into a thread, so confined code may start none. */
function withholdThreads(): void {
  function Worker(): never {
    throw new Error("Code that is being marked cannot start a Worker.");
  }
  Object.assign(process.getBuiltinModule("node:worker_threads"), { Worker });
  syncBuiltinESMExports();
}
