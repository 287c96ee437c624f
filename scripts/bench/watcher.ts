import { appendFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import type { Step } from "../../grader/course/course.ts";
import { startCli } from "../../tests/support/cli.ts";
import { megabytesOf, treeOf } from "../processes/process-tree.ts";

export interface Watcher {
  /** Saves one of the step's files, and gives the seconds until the stage's result is printed. */
  save(): Promise<number>;
  memory(): { parentMb: number; processes: number };
  stop(): Promise<unknown>;
}

/** Starts `watch` at a stage that passes, and waits for its first run to end. */
export async function startWatcher(project: string, step: Step, stage: string): Promise<Watcher> {
  const { child, result } = startCli(["watch", stage], { cwd: project });
  const lines = createInterface(child.stdout as NodeJS.ReadableStream)[Symbol.asyncIterator]();
  /** Reads one run to its end, and gives the time at which the stage's own result came. */
  const verdict = async (): Promise<number> => {
    let passedAt: number | undefined;
    for (let line = await lines.next(); !line.done; line = await lines.next()) {
      const isResult = line.value.startsWith(`Stage ${stage}:`);
      if (isResult && / (\d+) of \1 passed$/.test(line.value)) passedAt ??= performance.now();
      if (line.value !== "Waiting for a save.") continue;
      if (passedAt === undefined) throw new Error(`Stage ${stage} did not pass.`);
      return passedAt;
    }
    throw new Error("watch ended by itself.");
  };
  await verdict();

  const file = join(project, "steps", step.id, Object.keys(step.files)[0] ?? "");
  return {
    async save() {
      const saved = performance.now();
      appendFileSync(file, "// saved\n");
      return ((await verdict()) - saved) / 1000;
    },
    memory: () => ({
      parentMb: megabytesOf(child.pid ?? 0),
      processes: treeOf(child.pid ?? 0).length,
    }),
    stop() {
      child.kill("SIGINT");
      return result;
    },
  };
}
