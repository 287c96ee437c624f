// Looks for verdicts that hang on luck: the solutions must pass under any seed, and on a busy machine.
import { availableParallelism } from "node:os";
import { Worker } from "node:worker_threads";
import { Command } from "commander";
import { selectSteps } from "../grader/course/select-steps.ts";
import { withGrader } from "../grader/runner/grader.ts";
import { resolveModule } from "../grader/runner/learner-module.ts";

const command = new Command("pnpm flakes")
  .argument("[steps...]", "as for grade (default: the eight)")
  .option("--runs <n>", "runs, each with a seed of its own", Number, 50)
  .option("--first-seed <n>", "the seed of the first run", Number, 1)
  .option("--load", "keep every core busy meanwhile")
  .parse();
const { runs, firstSeed, load } = command.opts<{
  runs: number;
  firstSeed: number;
  load?: boolean;
}>();
const request = {
  steps: selectSteps(command.args),
  module: resolveModule("solutions"),
  strict: true,
};

for (let core = 0; load && core < availableParallelism(); core++) {
  new Worker("for (;;);", { eval: true }).unref();
}

let passes = 0;
await withGrader({}, async (grader) => {
  for (let seed = firstSeed; seed < firstSeed + runs; seed++) {
    const { passed, steps } = await grader.grade({ ...request, seed });
    if (passed) passes++;
    for (const step of steps) {
      for (const { id, message } of step.checks.filter(({ status }) => status !== "passed")) {
        console.log(`Seed ${seed}, ${step.id}, ${id}:\n${message}\n`);
      }
    }
  }
});
console.log(`${passes} of ${runs} runs passed`);
process.exit(passes === runs ? 0 : 1);
