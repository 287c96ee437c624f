import { writeFileSync } from "node:fs";
import { connectToParent } from "../protocol/channel.ts";
import type { RunnerApi, StepProcessApi } from "../protocol/checks.ts";
import { type LastWords, lastWordsFile } from "../protocol/last-words.ts";
import type { ModuleView } from "../protocol/module-view.ts";
import { watchForLeftovers } from "./leftovers.ts";
import { useCompiler } from "./loader/compile-file.ts";
import { locateStack } from "./loader/explain-error.ts";
import { leaveWithoutTrace } from "./orphan.ts";
import { runCheck } from "./run-check.ts";
import { tuneV8 } from "./tune-v8.ts";
import { installWorlds } from "./world/current-world.ts";
import { Subprocess } from "./world/subprocess.ts";

/** The life of a step's process: it runs the checks that the runner asks for, one at a time. */
export function serveRunner(): void {
  const writers = [process.stdout, process.stderr].map((stream) => stream.write.bind(stream));
  const scratchDir = process.cwd();
  const notePath = lastWordsFile(scratchDir, process.pid);
  let view: ModuleView | undefined;

  const api: StepProcessApi = {
    runCheck(request) {
      view = request.view;
      return withoutKeepingAlive(() => runCheck(request, parent));
    },
    startSpareSubprocess: () => Subprocess.startSpare(),
    isAsFound: () => isAsFound(),
    async runJob(request) {
      view = request.setup.view;
      const { runJob } = await import("./jobs/stage.ts");
      return withoutKeepingAlive(() => runJob(request, parent));
    },
    flush(marker) {
      for (const write of writers) write(marker);
    },
  };
  const { parent, withoutKeepingAlive } = connectToParent<RunnerApi>(api);

  useCompiler(parent);
  installWorlds();
  const isAsFound = watchForLeftovers();
  process.on("exit", () => {
    // An idle process ends with its channel, sooner than the watchdog looks.
    if (!process.connected) leaveWithoutTrace(scratchDir);
    const words: LastWords = { state: "exited", at: view && locateStack(new Error().stack, view) };
    writeFileSync(notePath, JSON.stringify(words));
  });
  void parent.ready().then(tuneV8);
}
