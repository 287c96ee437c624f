import { cpSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { stepById } from "../../grader/course/course.ts";
import { refuseStages, selectPlace, selectStages } from "../../grader/course/select-steps.ts";
import { withGrader } from "../../grader/runner/grader.ts";
import { referenceOf } from "../lessons/stage-references.ts";
import { flat, makeProject, solved } from "./project.ts";

const context = stepById("02-context");

test("a stage is named after any of its step's names", () => {
  for (const name of ["2.3", "02.3", "context.3", "02-context.3"]) {
    expect(selectPlace(name)).toEqual({ step: context, stage: 3 });
  }
  expect(selectPlace("streaming.1").step.id).toBe("streaming");
  expect([...selectStages(["2.1", "2.3", "4.1", "4"])]).toEqual([[context, [1, 3]]]);
});

test.for([
  ["2.0", /no stage "2.0".*2\.1 /s],
  ["2.99", /no stage "2.99".*2\.1 /s],
  ["1-4.2", /names several/],
  ["nope.1", /no step "nope"/],
])("%s is refused", ([name, message]) => {
  expect(() => selectPlace(name)).toThrow(message);
});

test("a stage has no marks", () => {
  expect(() => refuseStages(["1", "4.2"])).toThrow("4.2 is a stage. Name its step: 4");
  expect(() => refuseStages(["1-4", "streaming"])).not.toThrow();
});

test("the first stage is run and told first, and the report is as it would have been", async () => {
  const { module } = makeProject(referenceOf(context, 2));
  const told = [];
  const [plain, hurried] = await withGrader({}, async (grader) => {
    const request = { steps: [context], module };
    const onStage = (stage, checks) => told.push([stage, checks[0].status === "passed"]);
    return [
      await grader.grade(request),
      await grader.grade({ ...request, firstStage: 3, onStage }),
    ];
  });
  expect(told.slice(0, 3)).toEqual([
    [3, false],
    [1, true],
    [2, true],
  ]);
  const results = ({ steps }) => steps[0].checks.map(({ id, status, at }) => [id, status, at]);
  expect(results(hurried)).toEqual(results(plain));
});

test("grade, status and hint go by stages", async () => {
  const { lab } = makeProject({ ...solved("01-one-agent"), ...referenceOf(context, 2) });
  const stage = await lab("grade 2.2 --json");
  const { checks } = JSON.parse(stage.stdout).steps[0];
  expect([stage.code, new Set(checks.map((check) => check.stage))]).toEqual([0, new Set([2])]);
  expect((await lab("status")).stdout).toMatch(/Context and authorisation +not graded yet/);

  const whole = await lab("grade 1 2");
  expect(whole.code).toBe(1);
  expect(whole.stdout).toMatch(
    /2\.2: .* passed\n\n {2}Stage 2\.3: .*✗.*Expected.*2\.4: .* ahead\n.*hint 2\.3/s,
  );
  expect(whole.stdout.split("Stage 2.4")[1]).not.toContain("✗");
  expect((await lab("status")).stdout).toMatch(/at stage 3 of .*pnpm grade 2\.3/s);

  expect((await lab("hint")).stdout).toMatch(/Stage 2\.3.*Hint 1 of/s);
  expect((await lab("hint 2 --seen")).stdout).toMatch(/^(?!.*Hint 2).*Hint 1 of/s);
  expect((await lab("hint 2")).stdout).toContain("Hint 2 of");
  expect((await lab("hint 2.4")).stdout).toMatch(/Stage 2\.4.*Hint 1 of/s);
});

test("the progress and hints that 1.1.0 stored carry over", async () => {
  const project = makeProject(solved("02-context", "04-guardrail"));
  project.edit({ "04-guardrail/guardrail.ts": [["runInParallel: false", "runInParallel: true"]] });
  const stored = join(import.meta.dirname, "../released/1.1.0/progress");
  cpSync(stored, project.stateFile(""), { recursive: true });
  const status = async () => flat((await project.lab("status")).stdout);
  expect(await status()).toMatch(/stale: 10 of 10 passed.*stale: 9 of 11 passed/);

  const { stdout } = await project.lab("hint 4 --seen");
  expect(stdout).toMatch(/Stage 4\.\d.*never reaches Triage.*Hint 1 of.*Hint 2 of/s);
  expect(await status()).toMatch(/stale: 10 of 10 passed.*Blocking guardrail at stage \d/);
});
