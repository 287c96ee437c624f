// Everything that runs beside a learner's code is compiled from here into one bundle.
import { mapStackTraces } from "./loader/source-maps.ts";
import { startWatchdog } from "./watchdog.ts";

export interface Launch {
  role: string;
  buildDir: string;
  saveCodeCache(): void;
}

const STACK_FRAMES = 60;

export async function start({ role, buildDir, saveCodeCache }: Launch): Promise<void> {
  // The learner's frame often lies under a dozen of the SDK's.
  Error.stackTraceLimit = STACK_FRAMES;
  mapStackTraces();
  if (role === "prepare") {
    const { runCommonCode, writeCatalogue } = await import("./prepare.ts");
    await runCommonCode(buildDir);
    saveCodeCache();
    return writeCatalogue(buildDir);
  }
  startWatchdog(buildDir);
  if (role === "subprocess") (await import("./subprocess-main.ts")).serveWorld();
  else (await import("./step-main.ts")).serveRunner();
}
