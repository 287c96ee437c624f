import { plural } from "../../../fixtures/text.ts";
import { pristineBinaries, pristineFiles } from "../../course/stubs.ts";
import type { Files } from "../../files.ts";
import { type CheckReport, passedUnjudged, type StepReport } from "../../protocol/report.ts";
import type { Grader } from "../../runner/grader.ts";
import type { OpenLab } from "../../teach/labs/open-lab.ts";
import { startingPoints } from "../../teach/marks/starting-points.ts";
import { withScratchModule } from "../../teach/submission/scratch-module.ts";
import { proveExamples } from "./lesson-examples.ts";
import { noted, type Proof, proved, refuted } from "./proof.ts";
import { readSampleAnswers } from "./sample-answers.ts";
import { proveSuggestions } from "./suggestions.ts";

/** A solution that fits the default data alone would fail a class's secret seed. */
const SEEDS = [1, 2, 3];

type Grade = (files: Files, seed?: number) => Promise<StepReport>;

/**
 * Grades a lab as `class` would. Its stub and its wrong answers must fail, and its solution and
 * its alternative answers must pass. Then it tries the lab's suggestions and its lesson's examples.
 */
export async function* proveLab(
  grader: Grader,
  dir: string,
  opened: OpenLab,
  signal: AbortSignal,
): AsyncGenerator<Proof> {
  const { step, checks } = opened.lab;
  const wrong = readSampleAnswers(dir, "wrong", opened);
  const alternatives = readSampleAnswers(dir, "alternatives", opened);
  const grade: Grade = (files, seed) =>
    withScratchModule(files, async (module) => {
      const request = { steps: [step], module, seed, strict: true, confined: true, signal };
      return (await grader.grade(request)).steps[0] as StepReport;
    });
  const stubs = [...pristineFiles(step)].map(([path, text]) => [path, Buffer.from(text)] as const);
  const binaries = pristineBinaries(step);
  const solved = (changes: Files = new Map()): Files =>
    new Map([...stubs, ...binaries, ...opened.solution, ...changes]);

  const [stub = new Map()] = startingPoints(step);
  yield judgeStub(await grade(new Map([...stub, ...binaries])));
  const ofSolution = await proveRight("The solution", solved(), grade);
  yield ofSolution;
  // The other answers are laid over the solution, so they would show its faults again.
  if (!ofSolution.holds) return;
  for (const { name, files } of alternatives) yield proveRight(name, solved(files), grade);

  const untried = new Set(checks.map(({ id }) => id));
  for (const { name, files } of wrong) yield proveWrong(name, solved(files), grade, untried);
  if (untried.size > 0) {
    const which = wrong.length > 0 ? [...untried].join(", ") : "any check";
    yield noted(`No wrong answer is caught by ${which}. Add one as a folder in wrong/.`);
  }
  if (step.talks) {
    yield* await withScratchModule(solved(), (module) =>
      proveSuggestions(grader, step, module, signal),
    );
  }
  yield* await proveExamples(step, signal);
}

async function proveRight(name: string, files: Files, grade: Grade): Promise<Proof> {
  let report: StepReport | undefined;
  for (const seed of SEEDS) {
    report = await grade(files, seed);
    if (report.status === "not-started") return refuted(`${name} is missing, or is the stub.`);
    if (report.status === "failed") return refuted(`${name} fails, on seed ${seed}.`, report);
  }
  const checks = report?.checks ?? [];
  const notes = checks
    .filter(passedUnjudged)
    .flatMap(({ id, notes = [] }) => notes.map((note) => `\n${id}: ${note}`));
  return proved(
    `${name} passes ${plural(checks.length, "check")}, on ${SEEDS.length} seeds.${notes.join("")}`,
  );
}

/** Takes the checks that catch it out of `untried`. */
async function proveWrong(
  name: string,
  files: Files,
  grade: Grade,
  untried: Set<string>,
): Promise<Proof> {
  let failed: CheckReport[] = [];
  for (const seed of SEEDS) {
    const report = await grade(files, seed);
    if (report.checks.some(({ detail }) => detail?.didNotLoad)) {
      return refuted(`${name} does not load, so no check has judged it.`, report);
    }
    if (report.status === "passed") {
      return refuted(`${name} passes every check, on seed ${seed}. A check should catch it.`);
    }
    failed = report.checks.filter(({ status }) => status === "failed" || status === "timeout");
    if (failed.length === 0)
      return refuted(`${name} is unfinished, so no check has judged it.`, report);
  }
  for (const { id } of failed) untried.delete(id);
  const ids = failed.map(({ id, required }) => (required ? id : `${id} (stretch)`));
  const { expected, happened, causes = [] } = failed[0]?.detail ?? {};
  const told = [expected, happened, ...causes].filter(Boolean).join(" ");
  return proved(`${name} is caught by ${ids.join(", ")}.\n${told}`);
}

function judgeStub(report: StepReport): Proof {
  const required = report.checks.filter((check) => check.required);
  const passing = required.filter(({ status }) => status === "passed").map(({ id }) => id);
  if (report.checks.some(({ detail }) => detail?.didNotLoad)) {
    return refuted("The stub does not load, so a learner would start with an error.", report);
  }
  if (passing.length === required.length) return refuted("The stub passes every required check.");
  const given =
    passing.length > 0
      ? ` It passes ${passing.join(", ")}, which can cost marks and earn none.`
      : "";
  return proved(`The stub fails.${given}`);
}
