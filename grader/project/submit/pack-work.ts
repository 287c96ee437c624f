import { currentCourse, type Step, stepOfPath } from "../../course/course.ts";
import { stateOf } from "../../course/step-state.ts";
import { releasedTexts } from "../../course/stubs.ts";
import { UsageError } from "../../errors.ts";
import { type Files, fingerprint, inFolder } from "../../files.ts";
import type { LearnerModule } from "../../runner/learner-module.ts";
import { loadedFiles } from "../../teach/loaded-files.ts";
import { listPath } from "../../teach/submission/list-folder.ts";
import { findWork, type Work } from "../../teach/submission/read-work.ts";
import { Refusal } from "../../teach/submission/refusal.ts";
import { withoutStandIns } from "../../teach/submission/without-stand-ins.ts";
import { type FoundKey, withoutKeys } from "../keys.ts";
import { unsavedFiles } from "./unsaved.ts";

export interface Packing extends Work {
  started: Step[];
  /** Left out, by path within steps/. */
  withKeys: (FoundKey & { path: string; neededBy?: Step })[];
  unsaved: string[];
}

/** What `class` would take from a learner's steps, without the lessons and the steps that are not begun. */
export async function packWork({ root }: LearnerModule): Promise<Packing> {
  const started: Step[] = [];
  for (const step of currentCourse().steps)
    if ((await stateOf(step, root)) === "started") started.push(step);
  const unsaved = unsavedFiles(root);
  if (started.length === 0) {
    const advice = unsaved.map(
      (path) => `
steps/${path} has unsaved text in the browser. Save it first.`,
    );
    throw new UsageError(
      `No step has been started, so there is nothing to hand in.${advice.join("")}`,
    );
  }

  const work = await readSteps(root);
  const isNeeded = ([path, bytes]: [string, Buffer]): boolean => {
    const isAsGiven = releasedTexts(path).some(
      (text) => fingerprint(Buffer.from(text)) === fingerprint(bytes),
    );
    return (
      !isAsGiven || (started.includes(stepOfPath(path) as Step) && !path.endsWith("/README.md"))
    );
  };
  const { safe, found } = withoutKeys(new Map([...work.files].filter(isNeeded)));
  const withKeys: Packing["withKeys"] = [];
  for (const [path, key] of found) {
    withKeys.push({ ...key, path, neededBy: await firstToLoad(path, started, work.files) });
  }
  const { remarks } = await withoutStandIns(work);
  return { files: inFolder("steps", safe), remarks, started, withKeys, unsaved };
}

async function firstToLoad(path: string, steps: Step[], files: Files): Promise<Step | undefined> {
  for (const step of steps) if ((await loadedFiles(step, files)).has(path)) return step;
  return undefined;
}

export async function readSteps(root: string): Promise<Work> {
  try {
    const entries = await listPath(Buffer.from(root), "steps");
    return await findWork(
      entries.map((entry) => ({ ...entry, path: `steps/${entry.path}` })),
      currentCourse().main,
    );
  } catch (error) {
    throw error instanceof Refusal
      ? new UsageError(`This could not be marked. ${error.message}`)
      : error;
  }
}
