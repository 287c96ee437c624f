import {
  CORE_STEPS,
  contractPathsOf,
  folderOf,
  labelOf,
  type Step,
  stepOfPath,
} from "../../course/course.ts";
import { streamingLab } from "../../course/labs/streaming.ts";
import { testingLab } from "../../course/labs/testing.ts";
import { replacedStubsOf, stateOf } from "../../course/step-state.ts";
import { UsageError } from "../../errors.ts";
import { type Files, readFiles } from "../../files.ts";
import { solutionsRoot } from "../../paths.ts";
import { CODE, importedFiles } from "./imported-files.ts";

/** What the project's own code imports. */
const ENTRIES = [
  ...contractPathsOf(streamingLab),
  ...contractPathsOf(testingLab),
  "extras/streaming/types.ts",
  "06-sessions/postgres-session.ts",
  "07-docs-search/upload-docs.ts",
];
const TEST = /\.test\.[cm]?[jt]s$/;
const LESSON_OR_HIDDEN = /(^|\/)(README\.md$|\.)/;

export interface LiftedDesk {
  files: Files;
  /** The steps that the learner has not started, and the desk needs. */
  standIns: Step[];
}

/** A module's server and tests, with all that they import. `replaced` is laid over the module. */
export async function deskFiles(root: string, replaced: Files): Promise<LiftedDesk> {
  const reference = solutionsRoot();
  const all: Files = new Map();
  const notStarted: Step[] = [];
  for (const step of [...CORE_STEPS, streamingLab, testingLab]) {
    const isStarted = (await stateOf(step, root)) === "started";
    if (!isStarted) notStarted.push(step);
    for (const from of isStarted || !reference ? [root] : [root, reference]) {
      for (const [path, content] of readFiles(from, folderOf(step))) all.set(path, content);
    }
    if (isStarted) for (const stub of await replacedStubsOf(step, root)) all.delete(stub);
  }
  for (const [path, content] of replaced) all.set(path, content);

  const tests = [...all.keys()].filter((path) => TEST.test(path));
  const files = importedFiles(all, [...ENTRIES, ...tests]);
  const used = new Set([
    streamingLab,
    testingLab,
    ...[...ENTRIES, ...files.keys()].map(stepOfPath),
  ]);
  // Code can read a prompt or a table by a path that no import names.
  for (const [path, content] of all) {
    const isData = !CODE.test(path) && !LESSON_OR_HIDDEN.test(path);
    if (isData && used.has(stepOfPath(path))) files.set(path, content);
  }

  const standIns = notStarted.filter((step) => used.has(step));
  if (!reference && standIns.length > 0) {
    throw new UsageError(
      `The desk needs work that you have not started: ${standIns.map(labelOf).join(", ")}.\n` +
        "This project is a handout, and has no solutions to put in its place. Nothing was written.",
    );
  }
  return { files, standIns };
}
