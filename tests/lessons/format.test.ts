import { expect, test } from "vitest";
import { examplesOf } from "../../grader/course/lesson/examples.ts";
import { parseLesson } from "../../grader/course/lesson/lesson.ts";
import { withOutputs } from "../../grader/services/examples/output-blocks.ts";

const LESSON = `# Loans

_About 20 minutes._

Intro.

## Stage 1: Look it up

_About 5 minutes._

<!-- cues
- turns: [{ say: Hi. }]
-->
~~~ts
// ## Stage 9: Not a heading
~~~

~~~ts excerpt
x
~~~

## An aside

## Stage 2 - Renew

### Predict

~~~ts
two();
~~~

<details><summary>Answer</summary>

Because.

</details>

## Recap

Done.
`;

const textOf = (tokens) =>
  tokens.flatMap(({ type, content }) => (type === "inline" ? content : []));

test.for([LESSON, `\uFEFF${LESSON.replaceAll("\n", "\r\n")}`])(
  "a lesson is cut at its stages (%#)",
  (text) => {
    const lesson = parseLesson(text);
    expect([lesson.title, lesson.minutes, textOf(lesson.tokens)]).toEqual([
      "Loans",
      20,
      ["Intro."],
    ]);
    expect(
      lesson.stages.map(({ title, minutes, tokens }) => [title, minutes, textOf(tokens)]),
    ).toEqual([
      ["Look it up", 5, ["An aside"]],
      ["Renew", undefined, ["Predict", "Because."]],
    ]);
    expect(textOf(lesson.closing)).toEqual(["Recap", "Done."]);
    expect(examplesOf(lesson).map(({ cues }) => cues)).toEqual([
      "- turns: [{ say: Hi. }]\n",
      undefined,
    ]);
  },
);

test("a lesson without stages is whole, and HTML that is not the format's stays text", () => {
  const lesson = parseLesson("# A\n\n<b>x</b>\n\n## B\n\n<details>\n\n<!-- open");
  expect([lesson.stages, textOf(lesson.tokens)]).toEqual([
    [],
    ["<b>x</b>", "B", "<details>", "<!-- open"],
  ]);
});

test("an output is written after its program, or in a question's answer, and then in its place", () => {
  const write = (text, ...outputs) =>
    withOutputs(text, new Map(examplesOf(parseLesson(text)).map((one, at) => [one, outputs[at]])));
  const written = write(LESSON, "one \n", "two\n");
  expect(written).toContain("heading\n~~~\n\n```output\none\n```\n\n~~~ts excerpt");
  expect(written).toContain("Because.\n\n```output\ntwo\n```\n\n</details>");
  expect(write(written, "1", "2")).toBe(
    written.replace("\none\n", "\n1\n").replace("\ntwo\n", "\n2\n"),
  );
});
