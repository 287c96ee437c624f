// Everything that runs beside a learner's code is compiled from here into one bundle.
import { type ImportModule, installLoader } from "../loader/module-loader.ts";

export interface Launch {
  role: string;
  buildDir: string;
  importModule: ImportModule;
  saveCodeCache(): void;
}

const STACK_FRAMES = 60;

export async function start({
  role,
  buildDir,
  importModule,
  saveCodeCache,
}: Launch): Promise<void> {
  // The learner's frame often lies under a dozen of the SDK's.
  Error.stackTraceLimit = STACK_FRAMES;
  if (role === "prepare") {
    await (await import("./prepare.ts")).prepare(buildDir);
    return saveCodeCache();
  }
  installLoader(buildDir, importModule);
  if (role === "subprocess") (await import("./subprocess-main.ts")).serveWorld();
  else (await import("./step-main.ts")).serveRunner();
}
