import { appendFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import type { Step } from "../../grader/course/course.ts";
import { startCli } from "../../tests/support/cli.ts";
import { megabytesOf, treeOf } from "../process-tree.ts";

export interface Watcher {
  /** Saves one of the step's files, and gives the seconds until its verdict is printed. */
  save(): Promise<number>;
  memory(): { parentMb: number; processes: number };
  stop(): Promise<unknown>;
}

/** Starts `watch` on a step that passes, and waits for its first verdict. */
export async function startWatcher(project: string, step: Step): Promise<Watcher> {
  const { child, result } = startCli(["watch", step.id], { cwd: project });
  const lines = createInterface(child.stdout as NodeJS.ReadableStream)[Symbol.asyncIterator]();
  const verdict = async (): Promise<void> => {
    for (let line = await lines.next(); !line.done; line = await lines.next()) {
      if (line.value.includes("✗")) throw new Error(`The solution failed: ${line.value}`);
      if (line.value === "Waiting for a save.") return;
    }
    throw new Error("watch ended by itself.");
  };
  await verdict();

  const file = join(project, "steps", step.id, Object.keys(step.files)[0] ?? "");
  return {
    async save() {
      const saved = performance.now();
      appendFileSync(file, "// saved\n");
      await verdict();
      return (performance.now() - saved) / 1000;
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
