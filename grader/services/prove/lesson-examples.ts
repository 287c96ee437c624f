import { plural } from "../../../fixtures/text.ts";
import type { Step } from "../../course/course.ts";
import { examplesOf } from "../../course/lesson/examples.ts";
import { linesOf } from "../../course/lesson/syntax.ts";
import { lessonOf } from "../../course/stages.ts";
import { withExamples } from "../examples/example-runner.ts";
import { shownOutputOf, tidyOutput } from "../examples/output-blocks.ts";
import { type Proof, proved, refuted } from "./proof.ts";

/** Runs the lesson's programs, and compares what they print with their `output` blocks. */
export async function proveExamples(step: Step, signal: AbortSignal): Promise<Proof[]> {
  const lesson = lessonOf(step);
  // A lesson without stages may be plain Markdown, whose code is only fragments.
  const examples = examplesOf(lesson).filter(
    ({ cues, output }) => lesson.stages.length > 0 || cues || output,
  );
  if (examples.length === 0) return [];
  const faults: Proof[] = [];
  await withExamples(async (runner) => {
    for (const example of examples) {
      const name = `The example at stub/README.md:${linesOf(example.program)[0] + 1}`;
      const { printed, problem } = await runner.run(step, example, signal);
      const output = tidyOutput(printed);
      if (problem) {
        const advice = "If it is not a whole program, open its block with ```ts excerpt.";
        faults.push(refuted(`${name} fails.\n${problem}\n${advice}`));
      } else if (output !== shownOutputOf(example)) {
        const told = output ? `It prints:\n${output}` : "It prints nothing.";
        faults.push(refuted(`${name} does not print what its output block shows. ${told}`));
      }
    }
  });
  if (faults.length > 0) return faults;
  return [proved(`The lesson shows the true output of ${plural(examples.length, "example")}.`)];
}
