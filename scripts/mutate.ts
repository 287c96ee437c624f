// Mutation testing of the solutions: does the grader, under --strict, notice each small change?
// A survivor needs a check, or a reason in tests/corpus/harmless-mutants/<step id>.json, which maps
// the line that is printed for it here ("file: original => replacement") to why it does no harm.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { basename, join } from "node:path";
import { Command } from "commander";
import pLimit from "p-limit";
import { CORE_STEPS, folderOf, type Step, stepsBefore } from "../grader/course/course.ts";
import { selectSteps } from "../grader/course/select-steps.ts";
import { PACKAGE_ROOT, REFERENCE_ROOT } from "../grader/paths.ts";
import { type Grader, withGrader } from "../grader/runner/grader.ts";
import { resolveModule } from "../grader/runner/learner-module.ts";
import { withSubmission } from "../tests/support/submission.ts";
import { type Mutant, mutantsOf } from "./mutation/mutants.ts";

const command = new Command("pnpm mutate")
  .argument("[steps...]", "as for grade (default: the eight)")
  .option("--only <text>", "only mutants whose printed line holds this text", "")
  .option("--jobs <n>", "mutants at once", Number, availableParallelism())
  .parse();
const { only, jobs } = command.opts<{ only: string; jobs: number }>();
const total = { mutants: 0, caught: 0, harmless: 0, prose: 0 };

await withGrader({}, async (grader) => {
  for (const step of selectSteps(command.args)) await mutateStep(grader, step);
});
const unexplained = total.mutants - total.caught - total.harmless;
console.log(
  `\n${total.caught} of ${total.mutants} caught, ${total.harmless} harmless, ` +
    `${unexplained} unexplained; ${total.prose} prose strings left aside`,
);
process.exitCode = unexplained === 0 ? 0 : 1;

async function mutateStep(grader: Grader, step: Step): Promise<void> {
  // Were the solution itself to fail, every mutant would count as caught.
  const baseline = await grader.grade({
    steps: [step],
    module: resolveModule("solutions"),
    strict: true,
  });
  if (!baseline.passed) throw new Error(`The solution of ${step.id} does not pass.`);

  const all = (await mutantsOf(step)).filter((mutant) => keyOf(mutant).includes(only));
  const mutants = all.filter(({ isProse }) => !isProse);
  const reasons = harmlessReasons(step);
  const limit = pLimit(jobs);
  const caught = await Promise.all(
    mutants.map((mutant) => limit(() => isCaught(grader, step, mutant))),
  );
  const survivors = mutants.filter((_, index) => !caught[index]);

  console.log(`${step.id}: ${mutants.length - survivors.length} of ${mutants.length} caught`);
  for (const mutant of survivors) {
    const verdict = reasons[keyOf(mutant)] ? "harmless" : "SURVIVED";
    console.log(`  ${verdict} line ${String(mutant.line).padEnd(4)}${keyOf(mutant)}`);
  }
  total.mutants += mutants.length;
  total.caught += mutants.length - survivors.length;
  total.harmless += survivors.filter((mutant) => reasons[keyOf(mutant)]).length;
  total.prose += all.length - mutants.length;
}

/** By the step's own checks, or by those of a later step that imports the file. */
function isCaught(grader: Grader, step: Step, { path, source }: Mutant): Promise<boolean> {
  const users = CORE_STEPS.filter(
    (later) => stepsBefore(later).includes(step) && imports(later, path),
  );
  return withSubmission({ edits: { [path]: source } }, async (module) => {
    for (const graded of [step, ...users]) {
      const { passed } = await grader.grade({ steps: [graded], module, strict: true, bail: true });
      if (!passed) return true;
    }
    return false;
  });
}

function imports(step: Step, path: string): boolean {
  const dir = join(REFERENCE_ROOT, folderOf(step));
  return readdirSync(dir).some((name) =>
    readFileSync(join(dir, name), "utf8").includes(path.replace(/\.ts$/, "")),
  );
}

function keyOf({ path, change }: Mutant): string {
  return `${basename(path)}: ${change}`;
}

function harmlessReasons(step: Step): Record<string, string> {
  const file = join(PACKAGE_ROOT, "tests", "corpus", "harmless-mutants", `${step.id}.json`);
  return existsSync(file) ? JSON.parse(readFileSync(file, "utf8")) : {};
}
