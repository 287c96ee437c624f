import { existsSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { currentCourse, folderOf } from "../../grader/course/course.ts";
import { allTokensOf, isExcerpt } from "../../grader/course/lesson/examples.ts";
import { lessonOf, stagesOf } from "../../grader/course/stages.ts";
import { pristineFiles } from "../../grader/course/stubs.ts";
import { PACKAGE_ROOT } from "../../grader/paths.ts";
import { firstFailing, stageOf } from "../../grader/protocol/report.ts";
import { readTree } from "../support/file-tree.ts";
import { useGrader } from "../support/grading.ts";
import { reuseProcesses } from "../support/reuse-processes.ts";
import { referenceOf, STAGE_REFERENCES } from "./stage-references.ts";

const { grader, grade } = await useGrader();
reuseProcesses(grader);
const { steps } = currentCourse();
const numbersTo = (last) => Array.from({ length: last }, (_, index) => index + 1);

test.for(steps)("$id: every stage has a check, and every check's stage exists", (step) => {
  const stages = new Set(grader.checksOf(step).flatMap((check) => stageOf(check) ?? []));
  expect([...stages].sort((a, b) => a - b)).toEqual(numbersTo(stagesOf(step).length));
});

describe.for(steps)("$id", (step) => {
  const lesson = lessonOf(step);
  const last = lesson.stages.length;

  test("numbers its stages in order, and its minutes are the contract's and cover theirs", () => {
    expect(lesson.stages.map(({ number }) => number)).toEqual(numbersTo(last));
    expect(lesson.minutes).toBe(step.minutes);
    const sum = lesson.stages.reduce((total, { minutes }) => total + minutes, 0);
    expect(step.minutes).toBeGreaterThanOrEqual(sum);
  });

  test("takes each excerpt from its stage's reference, the stub or the solution", () => {
    const fixed = [
      ...pristineFiles(step).entries(),
      ...Object.entries(readTree(join(PACKAGE_ROOT, "solutions", folderOf(step)))),
    ];
    const missing = allTokensOf(lesson)
      .filter(isExcerpt)
      .filter((excerpt) => {
        const stage = lesson.stages.findIndex(({ tokens }) => tokens.includes(excerpt)) + 1;
        const files = [...fixed, ...Object.entries(referenceOf(step, stage || last))];
        return !files.some(([path, text]) => !path.endsWith(".md") && holds(text, excerpt.content));
      });
    expect(missing.map(({ content }) => content)).toEqual([]);
  });

  // A lab may go without references.
  const hasReferences = step.core || existsSync(join(STAGE_REFERENCES, step.id));
  test.for(hasReferences ? numbersTo(last) : [])(
    "the reference of stage %i passes that far, and fails the next",
    async (stage) => {
      const stages = new Map([[step, numbersTo(stage + 1)]]);
      const options = { base: "stubs", stages, isolated: true };
      const report = await grade(step.id, referenceOf(step, stage), options);
      const failed = firstFailing(report);
      expect(failed?.stage, failed?.message).toBe(stage < last ? stage + 1 : undefined);
    },
  );
});

/** Whether the excerpt's lines stand in the text one after another. `// …` skips any number. */
function holds(text, excerpt) {
  const linesIn = (code) => `\n${code.match(/\S.*\S|\S/g)?.join("\n") ?? ""}\n`;
  let from = 0;
  return excerpt
    .split(/^\s*\/\/ (?:…|\.\.\.)\s*$/m)
    .filter((part) => part.trim())
    .every((part) => {
      const at = linesIn(text).indexOf(linesIn(part), from);
      from = at + linesIn(part).length - 1;
      return at >= 0;
    });
}

test.for([
  ["  b\nc", true],
  ["a\n// …\nd", true],
  ["a\nc", false],
  ["c\n// …\nb", false],
  ["x", false],
])("the excerpt %j is found: %s", ([excerpt, isFound]) => {
  expect(holds("a\n  b\n\n  c\nd\nx1\n", excerpt)).toBe(isFound);
});
