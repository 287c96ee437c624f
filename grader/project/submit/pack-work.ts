import { currentCourse, type Step, stepOfPath } from "../../course/course.ts";
import { stateOf } from "../../course/step-state.ts";
import { releasedTexts } from "../../course/stubs.ts";
import { UsageError } from "../../errors.ts";
import { fingerprint, inFolder } from "../../files.ts";
import type { LearnerModule } from "../../runner/learner-module.ts";
import { listPath } from "../../teach/submission/list-folder.ts";
import { readWork, type Work } from "../../teach/submission/read-work.ts";
import { Refusal } from "../../teach/submission/refusal.ts";

/** What `class` would take from a learner's steps, without the lessons and the steps that are not begun. */
export async function packWork({ root }: LearnerModule): Promise<Work & { started: Step[] }> {
  const started: Step[] = [];
  for (const step of currentCourse().steps)
    if ((await stateOf(step, root)) === "started") started.push(step);
  if (started.length === 0)
    throw new UsageError("No step has been started, so there is nothing to hand in.");

  const { files, remarks } = await readSteps(root);
  const isNeeded = ([path, bytes]: [string, Buffer]): boolean => {
    const isAsGiven = releasedTexts(path).some(
      (text) => fingerprint(Buffer.from(text)) === fingerprint(bytes),
    );
    return (
      !isAsGiven || (started.includes(stepOfPath(path) as Step) && !path.endsWith("/README.md"))
    );
  };
  return { files: inFolder("steps", new Map([...files].filter(isNeeded))), remarks, started };
}

async function readSteps(root: string): Promise<Work> {
  try {
    const entries = await listPath(Buffer.from(root), "steps");
    return await readWork(
      entries.map((entry) => ({ ...entry, path: `steps/${entry.path}` })),
      currentCourse().main,
    );
  } catch (error) {
    throw error instanceof Refusal
      ? new UsageError(`This could not be marked. ${error.message}`)
      : error;
  }
}
