import { afterAll, expect, test } from "vitest";
import { currentCourse } from "../../grader/course/course.ts";
import { allTokensOf, examplesOf, isOutput } from "../../grader/course/lesson/examples.ts";
import { parseLesson } from "../../grader/course/lesson/lesson.ts";
import { linesOf } from "../../grader/course/lesson/syntax.ts";
import { lessonOf } from "../../grader/course/stages.ts";
import { guardrailStep } from "../../grader/course/steps/index.ts";
import { ExampleRunner } from "../../grader/services/examples/example-runner.ts";
import { shownOutputOf, tidyOutput } from "../../grader/services/examples/output-blocks.ts";
import { typeErrorsIn } from "./example-types.ts";

const lessons = new Map(currentCourse().steps.map((step) => [step, examplesOf(lessonOf(step))]));
const runner = await ExampleRunner.open();
afterAll(() => runner.close());

const exampleOf = (code, cues = "") =>
  examplesOf(parseLesson(`<!-- cues\n${cues}\n-->\n\`\`\`ts\n${code}\n\`\`\``))[0];

test("every example type-checks, and one that does not is found", () => {
  const wrong = { ...exampleOf('const count: number = "one";'), number: 0 };
  const all = new Map(lessons).set(guardrailStep, [...(lessons.get(guardrailStep) ?? []), wrong]);
  expect(typeErrorsIn(all)).toEqual([
    expect.stringMatching(/^steps\/04-guardrail\/README.md:5: error TS2322/),
  ]);
});

for (const [step, examples] of lessons) {
  test.for(examples.map((example) => [linesOf(example.program)[0] + 1, example]))(
    `${step.id}: the example at line %i prints what is shown`,
    async ([, example]) => {
      const { printed, problem } = await runner.run(step, example);
      expect([problem, tidyOutput(printed)]).toEqual([undefined, shownOutputOf(example)]);
    },
  );

  test(`${step.id}: every output block is an example's`, () => {
    const outputs = allTokensOf(lessonOf(step)).filter(isOutput);
    const stray = outputs.filter((block) => !examples.some(({ output }) => output === block));
    expect(stray.map(linesOf)).toEqual([]);
  });
}

test("only an example's own cues answer it, and a mistake in them cannot be caught", async () => {
  const code = `import { Agent, run } from "@openai/agents";
    const result = await run(new Agent({ name: "A" }), "hello").catch(() => undefined);
    setTimeout(() => console.log(result?.finalOutput), 5);`;
  const cued = await runner.run(guardrailStep, exampleOf(code, "- turns: [{ say: Hi. }]"));
  expect([cued.printed, cued.problem, cued.recording.calls.length]).toEqual([
    "Hi.\n",
    undefined,
    1,
  ]);
  expect((await runner.run(guardrailStep, exampleOf(code))).problem).toContain("No cue answers");
});
