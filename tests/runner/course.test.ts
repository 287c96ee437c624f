import { readdirSync, readFileSync } from "node:fs";
import { join, posix } from "node:path";
import { describe, expect, test } from "vitest";
import { currentCourse, folderOf, stepOfPath, stepsBefore } from "../../grader/course/course.ts";
import { selectSteps } from "../../grader/course/select-steps.ts";
import { lessonTextOf, stagesOf } from "../../grader/course/stages.ts";
import { pristineFiles } from "../../grader/course/stubs.ts";
import { REFERENCE_ROOT } from "../../grader/paths.ts";
import { stageOf } from "../../grader/protocol/report.ts";
import { useGrader } from "../support/grading.ts";

const { grader, grade } = await useGrader();

function solutionFiles(step) {
  const dir = join(REFERENCE_ROOT, folderOf(step));
  const names = readdirSync(dir).filter((name) => name.endsWith(".ts"));
  return names.map((name) => [`${folderOf(step)}/${name}`, readFileSync(join(dir, name), "utf8")]);
}

describe.each(currentCourse().steps)("$id", (step) => {
  const stubs = [...pristineFiles(step)];

  test("the stub reads as not started", async () => {
    expect((await grade(step.id, {}, { base: "stubs" })).status).toBe("not-started");
  });

  test("each required check belongs to a stage of its lesson, and each stage has one", () => {
    const required = grader.checksOf(step).filter((check) => check.required);
    expect(lessonTextOf(step)).toMatch(/^# /);
    expect(new Set(required.map(stageOf))).toEqual(
      new Set(stagesOf(step).map(({ number }) => number)),
    );
  });

  test("its checks have ids of their own", () => {
    const ids = grader.checksOf(step).map(({ id }) => id);
    expect(ids.length).toBeGreaterThan(0);
    expect(new Set(ids).size).toBe(ids.length);
  });

  test("stubs and solutions take only the contract's names from other steps", () => {
    const imports = /^(?:import|export)\s+(type\s+)?\{([^}]*)\}\s+from\s+"(\.\.\/[^"]+)"/gm;
    const strays = [];
    // No lab comes after go-live, so its solution is never run on top of a learner's labs.
    const solution = step.id === "go-live" ? [] : solutionFiles(step);
    for (const [path, text] of [...stubs, ...solution].filter(([name]) => name.endsWith(".ts"))) {
      for (const [, isType, names, specifier] of text.matchAll(imports)) {
        const target = posix.join(posix.dirname(path), specifier);
        // Types are erased, and these stubs declare them.
        const declares = /^(02-context\/context|04-guardrail\/handle-message|extras\/.*\/types)$/;
        if (isType && declares.test(target)) continue;
        const owner = stepsBefore(step).find((earlier) => earlier === stepOfPath(target));
        const allowed = isType ? [] : (owner?.files[`${posix.basename(target)}.ts`] ?? []);
        const taken = names.split(",").map((name) => name.trim().split(" as ")[0]);
        strays.push(
          ...taken
            .filter((name) => name && !allowed.includes(name))
            .map((name) => `${path}: ${name}`),
        );
      }
    }
    expect(strays).toEqual([]);
  });
});

test("no lab comes after go-live", () => {
  const earlier = currentCourse().steps.flatMap((step) => stepsBefore(step));
  expect(earlier.map(({ id }) => id)).not.toContain("go-live");
});

describe("naming steps", () => {
  const ids = (...args) => selectSteps(args).map(({ id }) => id);

  test.each(["4", "04", "04-guardrail", "guardrail", "steps/04-guardrail/", "Guardrail"])(
    "%s",
    (name) => {
      expect(ids(name)).toEqual(["04-guardrail"]);
    },
  );

  test("ranges and repeats come out once each, in course order", () => {
    expect(ids("3", "1-2", "2")).toEqual(["01-one-agent", "02-context", "03-triage"]);
  });

  test("no name means the eight", () => {
    expect(ids()).toHaveLength(8);
  });

  test.each(["0", "9", "4-2", "1-9", "guard", ""])(
    "%j is refused, with the valid names",
    (name) => {
      expect(() => ids(name)).toThrow(/There is no step.*\n.*01-one-agent/);
    },
  );
});
