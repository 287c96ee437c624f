// `lab exam --roster`: a bundle for each learner, and the instructor's key.
import { existsSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join, resolve } from "node:path";
import pLimit from "p-limit";
import { plural } from "../../../fixtures/text.ts";
import { labelOf, type Step } from "../../course/course.ts";
import { refuseStages, selectSteps } from "../../course/select-steps.ts";
import { UsageError } from "../../errors.ts";
import { callerDir, solutionsRoot } from "../../paths.ts";
import { refuseUnlessEmpty } from "../../project/new-folder.ts";
import { saveZip } from "../../project/zip.ts";
import { progressLine } from "../../report/progress-line.ts";
import { indent } from "../../report/text.ts";
import { withGrader } from "../../runner/grader.ts";
import { fileNameOf, folded } from "../../teach/class/names/names.ts";
import { Roster } from "../../teach/class/roster/roster.ts";
import { readTableFile } from "../../teach/class/roster/table.ts";
import { readDrills } from "../../teach/drills/catalogue.ts";
import { soundDesk } from "../../teach/drills/desk.ts";
import {
  type Candidate,
  type ExamKey,
  KEY_FILE,
  KEY_VERSION,
  readExamKey,
} from "../../teach/exam/key.ts";
import { writeStored } from "../../workspace/stored-file.ts";
import { bundleFiles } from "./bundle.ts";
import { Draw, secretOf } from "./draw.ts";

const DEFAULT_STEPS = ["2-4"];
const MIN_SEED_CHARS = 8;
const MAX_JOBS = 8;
const BUNDLES = "bundles";

export interface ExamFlags {
  roster: string;
  column?: string;
  seed?: string;
  steps?: string[];
  out?: string;
}

/** Run again on the same folder, it adds the roster's new learners and changes nobody's desk. */
export async function makeExam({
  roster: path,
  column,
  seed = "",
  out = "",
  ...flags
}: ExamFlags): Promise<string> {
  if (!solutionsRoot())
    throw new UsageError("This project is a handout. Make an exam from the whole workbook.");
  if (seed.trim().length < MIN_SEED_CHARS)
    throw new UsageError(
      `--seed needs a secret of at least ${MIN_SEED_CHARS} characters, such as a few random words.`,
    );
  if (out.trim() === "") throw new UsageError("--out must name a folder, such as --out ../exam.");
  const steps = examSteps(flags.steps);
  const { people } = new Roster({ name: path, bytes: readTableFile(path, "--roster"), column });
  const dir = resolve(callerDir(), out);
  const key = keyIn(dir, seed, steps);

  const known = new Set(key.candidates.map(({ id }) => folded(id)));
  const added = await drawFor(
    people.filter(({ id }) => !known.has(folded(id))),
    seed,
    steps,
    key,
  );
  key.candidates.push(...added);
  writeStored(join(dir, KEY_FILE), key);
  for (const candidate of key.candidates) {
    const name = fileNameOf(`${candidate.id} ${candidate.name}`);
    await saveZip(join(dir, BUNDLES, `${name}.zip`), bundleFiles(key, candidate));
  }

  const kept =
    known.size > 0 ? ` ${plural(known.size, "learner")} had one already, which is unchanged.` : "";
  return [
    indent(
      0,
      `Wrote ${plural(key.candidates.length, "bundle")} to ${join(out, BUNDLES)}.${kept} Each has one bug in each of these: ${steps.map(labelOf).join(", ")}.`,
    ),
    indent(
      0,
      `Give each learner only their own. Keep ${join(out, KEY_FILE)} secret: it names the bugs. A comparison with the public reference would show them too, so supervise the exam.`,
    ),
    `To mark it:\n  pnpm lab class DOWNLOAD --exam ${/\s/.test(out) ? `"${out}"` : out} --roster ROSTER --out RESULTS`,
  ].join("\n\n");
}

function examSteps(given = DEFAULT_STEPS): Step[] {
  const names = given.flatMap((list) => list.split(","));
  refuseStages(names);
  const steps = selectSteps(names);
  if (steps.length < 2 || steps.some(({ core }) => !core))
    throw new UsageError(
      "--steps needs two or more of the numbered steps, such as 2-4. Each gets one bug.",
    );
  return steps;
}

function keyIn(dir: string, seed: string, steps: Step[]): ExamKey {
  const stepIds = steps.map((step) => step.id);
  const id = secretOf(seed, "exam", stepIds);
  if (existsSync(join(dir, KEY_FILE))) {
    const key = readExamKey(dir);
    if (key.id === id) return key;
    throw new UsageError(
      `${dir} holds an exam with another seed or other steps, so nothing was written. Name a new folder.`,
    );
  }
  refuseUnlessEmpty(dir);
  const drills = readDrills().filter(({ stepId }) => stepIds.includes(stepId));
  return { version: KEY_VERSION, id, stepIds, desk: soundDesk(steps), drills, candidates: [] };
}

function drawFor(
  people: { id: string; name: string }[],
  seed: string,
  steps: Step[],
  key: ExamKey,
): Promise<Candidate[]> {
  return withGrader({}, (grader) => {
    const draw = new Draw(grader, seed, steps, key.drills);
    let done = 0;
    const limit = pLimit(Math.min(availableParallelism(), MAX_JOBS));
    const drawn = people.map(({ id, name }) =>
      limit(async () => {
        progressLine.show(`Drawing bugs and trying them together: ${done} of ${people.length}…`);
        const bugs = await draw.bugsFor(folded(id));
        done++;
        return {
          id,
          name,
          stamp: secretOf(seed, key.id, folded(id)),
          bugs: bugs.map((bug) => bug.id),
        };
      }),
    );
    return Promise.all(drawn).finally(progressLine.clear);
  });
}
