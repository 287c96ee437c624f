import { resolve } from "node:path";
import { labelOf, type Step } from "../../course/course.ts";
import { UsageError } from "../../errors.ts";
import { type Files, inFolder } from "../../files.ts";
import { callerDir } from "../../paths.ts";
import { hang, indent } from "../../report/text.ts";
import { withGrader } from "../../runner/grader.ts";
import { type LearnerModule, resolveModule } from "../../runner/learner-module.ts";
import { refuseUnlessEmpty, writeAll } from "../new-folder.ts";
import { type Choice, chooseDesk } from "./choose-desk.ts";
import { describeLift, type Section } from "./describe-lift.ts";
import { loadError } from "./load-check.ts";
import { projectManifest, runtimePackages, testingLibrary } from "./packages.ts";
import { gatherFiles } from "./project-files.ts";

export interface LiftOptions {
  module?: string;
  desk?: string;
}

export interface LiftedProject {
  files: Files;
  summary: string;
  sections: Section[];
  /** What may explain it, if the project does not load. */
  clues: string[];
}

/** Writes a project that needs nothing of the workbook's. The module is only read. */
export async function liftDesk(dir: string, options: LiftOptions): Promise<void> {
  if (dir.trim() === "")
    throw new UsageError("The folder's name is empty. Name a new or empty folder.");
  const root = resolve(callerDir(), dir);
  const module = resolveModule(options.module);
  refuseUnlessEmpty(root);

  const choice = await chooseDesk(module, (step) => firstFailure(step, module), options.desk);
  const { files, summary, sections, clues } = await planProject(module, choice);
  const error = await loadError(files, runtimePackages(choice.desk.step));
  if (error) {
    const heading = `${labelOf(choice.desk.step)}'s desk does not load, so nothing was written.`;
    throw new UsageError([heading, error.replace(/^/gm, "  "), ...clues].join("\n"));
  }
  writeAll(root, files, "a project");

  const paragraphs = [
    indent(0, `Lifted ${module.label} into ${dir}. ${summary}`),
    ...sections.map(([heading, lines]) =>
      [`${heading}:`, ...lines.map((line) => hang("  - ", line))].join("\n"),
    ),
    indent(
      0,
      "In that folder, run `npm install` and `npm test`. Its README.md has this list, and says how to start the server.",
    ),
  ];
  console.log(paragraphs.join("\n\n"));
}

export async function planProject(module: LearnerModule, choice: Choice): Promise<LiftedProject> {
  const gathered = await gatherFiles(module, choice);
  const files: Files = new Map([...gathered.code.files, ...inFolder("vendor", testingLibrary())]);
  files.set("package.json", projectManifest(choice.desk.step, files));

  const summary = `The desk is that of ${labelOf(choice.desk.step).toLowerCase()}. ${choice.reason}`;
  const sections = describeLift(choice, gathered);
  const lists = sections.map(([heading, lines]) => [`### ${heading}\n`, ...lines].join("\n- "));
  const readme = String(files.get("README.md")).split("{{report}}");
  files.set("README.md", Buffer.from(readme.join([summary, ...lists].join("\n\n"))));

  const withheld = [...gathered.left].flatMap(([path, reason]) =>
    reason ? `${path} was left out: ${reason}.` : [],
  );
  return { files, summary, sections, clues: [...gathered.code.problems, ...withheld] };
}

async function firstFailure(step: Step, module: LearnerModule): Promise<string | undefined> {
  console.error(`Checking ${labelOf(step).toLowerCase()}…`);
  const { passed, steps } = await withGrader({}, (grader) =>
    grader.grade({ steps: [step], module, bail: true }),
  );
  if (passed) return undefined;
  const failing = steps[0]?.checks.filter(
    ({ required, status }) => required && status !== "passed",
  );
  return (failing?.find(({ status }) => status !== "skipped") ?? failing?.[0])?.id ?? step.id;
}
