// The wrong and alternative answers that an author keeps beside a lab's solution.
import { join } from "node:path";
import { folderOf } from "../../course/step.ts";
import { UsageError } from "../../errors.ts";
import { type Files, readFiles } from "../../files.ts";
import type { OpenLab } from "../../teach/labs/lab-folder.ts";

export interface SampleAnswer {
  /** Its folder: "wrong/no-handoff". */
  name: string;
  /** By path within steps/. They are laid over the solution. */
  files: Files;
}

export function readSampleAnswers(
  dir: string,
  kind: "wrong" | "alternatives",
  { lab, solution }: OpenLab,
): SampleAnswer[] {
  const byName = new Map<string, Files>();
  for (const [path, bytes] of readFiles(join(dir, kind))) {
    const [folder, ...rest] = path.split("/");
    if (rest.length === 0) {
      if (/^\.|\.md$/i.test(path)) continue;
      throw new UsageError(
        `${kind}/${path} needs a folder of its own, as in ${kind}/my-answer/${Object.keys(lab.step.files)[0]}.`,
      );
    }
    const name = `${kind}/${folder}`;
    const files = byName.get(name) ?? new Map();
    byName.set(name, files.set([folderOf(lab.step), ...rest].join("/"), bytes));
  }
  return [...byName].map(([name, files]) => {
    if ([...files.keys()].some((path) => solution.has(path) || path in lab.stubs)) {
      return { name, files };
    }
    throw new UsageError(
      `${name} replaces no file of the solution. Name its files as in solution/, such as ${Object.keys(lab.step.files)[0]}.`,
    );
  });
}
