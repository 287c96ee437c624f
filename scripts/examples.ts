// Runs the lessons' examples, and compares what they print with their `output` blocks.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Command } from "commander";
import { currentCourse, folderOf, type Step } from "../grader/course/course.ts";
import { type Example, examplesOf } from "../grader/course/lesson/examples.ts";
import { parseLesson } from "../grader/course/lesson/lesson.ts";
import { linesOf } from "../grader/course/lesson/syntax.ts";
import { selectSteps } from "../grader/course/select-steps.ts";
import { PACKAGE_ROOT } from "../grader/paths.ts";
import { type ExampleRunner, withExamples } from "../grader/services/examples/example-runner.ts";
import {
  shownOutputOf,
  tidyOutput,
  withOutputs,
} from "../grader/services/examples/output-blocks.ts";
import { typeErrorsIn } from "../tests/lessons/example-types.ts";

const command = new Command("pnpm examples")
  .argument("[steps...]", "steps, ranges or labs (default: all)")
  .option("--write", "set each `output` block to what its example prints")
  .parse();
const { write } = command.opts<{ write?: boolean }>();
const steps = command.args.length > 0 ? selectSteps(command.args) : currentCourse().steps;

const problems = await withExamples(async (runner) => {
  const found: string[] = [];
  for (const step of steps) found.push(...(await runLesson(runner, step)));
  return found;
});
problems.push(...typeErrorsIn(new Map(steps.map((step) => [step, examplesIn(textOf(step))]))));
console.log(problems.length > 0 ? problems.join("\n\n") : "Every example prints what is shown.");
process.exitCode = problems.length > 0 ? 1 : 0;

async function runLesson(runner: ExampleRunner, step: Step): Promise<string[]> {
  const text = textOf(step);
  const found: string[] = [];
  const changed = new Map<Example, string>();
  for (const example of examplesIn(text)) {
    const place = `${pathOf(step)}:${linesOf(example.program)[0] + 1}`;
    const { printed, problem } = await runner.run(step, example);
    if (problem) found.push(`${place}: the example failed.\n${printed}${problem}`);
    else if (tidyOutput(printed) === shownOutputOf(example)) continue;
    else if (!write) found.push(`${place}: the output differs. It printed:\n${printed}`);
    else {
      changed.set(example, printed);
      console.log(`${place} now shows:\n${printed}`);
    }
  }
  if (changed.size > 0) writeFileSync(join(PACKAGE_ROOT, pathOf(step)), withOutputs(text, changed));
  return found;
}

function examplesIn(text: string): Example[] {
  return examplesOf(parseLesson(text));
}

function textOf(step: Step): string {
  return readFileSync(join(PACKAGE_ROOT, pathOf(step)), "utf8");
}

function pathOf(step: Step): string {
  return `steps/${folderOf(step)}/README.md`;
}
