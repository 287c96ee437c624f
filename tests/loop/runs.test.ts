import { expect, test, vi } from "vitest";
import { contextStep, triageStep } from "../../grader/course/steps/index.ts";
import { Runs } from "../../grader/services/watch/runs.ts";

test.for([
  ["its last stage has passed", 5, "passed", triageStep, false],
  ["its last stage has failed", 5, "failed", triageStep, true],
  ["an earlier stage has passed", 2, "passed", triageStep, true],
  ["the same step is saved again", 5, "passed", contextStep, true],
])("when %s, a new run cancels a step's run or lets it finish", async (row) => {
  const [, stage, status, next, isCancelled] = row;
  const grade = vi.fn(({ onStage, signal }) => {
    onStage(stage, [{ status }]);
    return new Promise((done) => signal.addEventListener("abort", done));
  });
  const runs = new Runs({ warmUp() {} }, { grade }, () => {});
  runs.start(contextStep, stage);
  await vi.waitUntil(() => grade.mock.calls.length > 0);
  const [[{ signal }]] = grade.mock.calls;

  runs.start(next, 1);
  expect(signal.aborted).toBe(isCancelled);
  runs.cancel();
  expect(signal.aborted).toBe(true);
});
