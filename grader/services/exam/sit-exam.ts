// A learner's side of an exam. A project has one open at a time, in practice/exam/.
import { existsSync, rmSync } from "node:fs";
import { resolve } from "node:path";
import { plural } from "../../../fixtures/text.ts";
import { UsageError } from "../../errors.ts";
import { inFolder } from "../../files.ts";
import { callerDir } from "../../paths.ts";
import { withoutKeys } from "../../project/keys.ts";
import { readSteps } from "../../project/submit/pack-work.ts";
import { unsavedFiles } from "../../project/submit/unsaved.ts";
import { saveZip } from "../../project/zip.ts";
import { indent } from "../../report/text.ts";
import { plainText } from "../../runner/processes/output-log.ts";
import { shortPath } from "../../workspace/own-steps.ts";
import { readStored, statePath, writeStored } from "../../workspace/stored-file.ts";
import { Practice, practicePath } from "../practice/practice.ts";
import { BUNDLE_VERSION, type Bundle, bundleSchema, readBundle } from "./bundle.ts";

export const EXAM_ID = "exam";

/** The exam that was opened last. */
export function currentExam(): Practice {
  const bundle = storedBundle();
  if (!bundle) {
    throw new UsageError(
      "No exam is open.\nTo open the bundle that you were given: pnpm lab exam BUNDLE.zip\nTo make an exam: pnpm lab exam --roster FILE --seed SECRET --out DIR",
    );
  }
  return practiceOf(bundle);
}

/** The same bundle keeps the work on it. Another takes its place, and this gives the backup's path. */
export async function openExam(file: string): Promise<string | undefined> {
  const [bundle, last] = [await readBundle(file), storedBundle()];
  if (last?.stamp === bundle.stamp) return undefined;
  const dir = practicePath(EXAM_ID);
  const backup = existsSync(dir) ? practiceOf(last ?? bundle).folder.backUp("start") : undefined;
  rmSync(dir, { recursive: true, force: true });
  writeStored(statePath("exam.json"), bundle);
  return backup && shortPath(backup);
}

export async function submitExam(exam: Practice, out = "exam-submission.zip"): Promise<string> {
  const { root, label } = exam.open();
  const { safe, found } = withoutKeys((await readSteps(root)).files);
  await saveZip(resolve(callerDir(), out), inFolder("steps", safe));
  const lines = [
    `Wrote ${out}, with ${plural(safe.size, "file")} from ${label}/.`,
    ...[...found].map(
      ([path, { line, kind }]) =>
        `Warning: ${path} is left out, because line ${line} holds ${kind}. Remove that, and submit again.`,
    ),
    ...unsavedFiles(root, exam.draftsDir).map(
      (path) => `Warning: ${path} has unsaved text in the browser. Save it, and submit again.`,
    ),
    "Nothing has been sent. Hand this file in where your instructor asks.",
  ];
  return indent(0, lines.join("\n"));
}

function storedBundle(): Bundle | undefined {
  const file = statePath("exam.json");
  return existsSync(file) ? readStored(file, BUNDLE_VERSION, bundleSchema) : undefined;
}

function practiceOf({ name, stamp, desk, complaints }: Bundle): Practice {
  const title = `Exam for ${plainText(name)}`;
  return new Practice({ id: EXAM_ID, name: `exam-${stamp.slice(0, 4)}`, title, desk, complaints });
}
