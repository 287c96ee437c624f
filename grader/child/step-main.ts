import { connectToParent, type Peer } from "../protocol/channel.ts";
import type { RunnerApi, StepProcessApi } from "../protocol/checks.ts";
import type { ModuleView } from "../protocol/module-view.ts";
import { watchFileUse } from "./file-use.ts";
import { describeLab, joinCourse } from "./loader/load-checks.ts";
import { useModuleSource } from "./loader/module-source.ts";
import { runCheck } from "./run-check.ts";
import { installWorlds } from "./world/current-world.ts";
import { Subprocess } from "./world/subprocess.ts";

/** The life of a step's process: it runs the checks that the runner asks for, one at a time. */
export function serveRunner(current: { view?: ModuleView }): Peer<RunnerApi> {
  const writers = [process.stdout, process.stderr].map((stream) => stream.write.bind(stream));
  const api: StepProcessApi = {
    runCheck(request) {
      current.view = joinCourse(request.view);
      return withoutKeepingAlive(() => runCheck(request, parent));
    },
    endRehearsal() {
      current.view = undefined;
      useModuleSource(parent);
      Subprocess.startSpare();
    },
    async runJob(request) {
      current.view = joinCourse(request.setup.view);
      const { runJob } = await import("./jobs/run-job.ts");
      return withoutKeepingAlive(() => runJob(request, parent));
    },
    async runExample(request) {
      current.view = joinCourse(request.view);
      const { runExample } = await import("./run-example.ts");
      return withoutKeepingAlive(() => runExample(request, parent));
    },
    describeLab,
    flush(marker) {
      for (const write of writers) write(marker);
    },
    secondSent: (id, message) => Subprocess.byId(id)?.receive(message),
    secondPrinted: (id, stream, text) => Subprocess.byId(id)?.print(stream, text),
  };
  const { parent, withoutKeepingAlive } = connectToParent<RunnerApi>(api);

  useModuleSource(parent);
  Subprocess.useRunner(parent);
  watchFileUse(() => current.view?.root, { fileUsed: parent.fileUsed.asEvent });
  installWorlds();
  return parent;
}
