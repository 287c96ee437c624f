import { afterAll, describe, expect, test } from "vitest";
import { CORE_STEPS } from "../../grader/course/course.ts";
import { Grader } from "../../grader/runner/grader.ts";
import { holdScene } from "../../grader/services/practice/scene.ts";
import { observationsOf, showsSymptom } from "../../grader/services/practice/symptom.ts";
import { readDrills } from "../../grader/teach/drills/catalogue.ts";
import { filesOfDesk, soundDesk, withBugs } from "../../grader/teach/drills/desk.ts";
import { withScratchModule } from "../../grader/teach/submission/scratch-module.ts";
import { reuseProcesses } from "../support/reuse-processes.ts";

const grader = await Grader.open();
reuseProcesses(grader);
afterAll(() => grader.close());

const { signal } = new AbortController();
const hold = (desk, drill) =>
  withScratchModule(filesOfDesk(desk), (module) => holdScene(drill, { grader, module, signal }));
const grade = (desk, options) =>
  withScratchModule(filesOfDesk(desk), (module) => grader.grade({ module, ...options }));

describe.each(CORE_STEPS)("the drills of $id", (step) => {
  const sound = soundDesk([step]);
  const heldOnSound = new Map();

  test("pass every check once they are fixed", async () => {
    const { steps } = await grade(sound, { steps: [step], strict: true });
    expect(steps[0]?.checks.flatMap(({ message }) => message ?? [])).toEqual([]);
    expect(steps[0]?.status).toBe("passed");
  });

  for (const drill of readDrills().filter(({ stepId }) => stepId === step.id)) {
    test.concurrent(`${drill.id} fails its check, and shows its symptom until it is fixed`, async () => {
      const broken = withBugs(sound, [drill]);
      const { steps } = await grade(broken, { steps: [step], check: drill.caughtBy, bail: true });
      expect(steps[0]?.status).toBe("failed");
      expect(steps[0]?.checks[0]?.detail?.didNotLoad).toBeFalsy();

      const before = await hold(broken, drill);
      expect(showsSymptom(drill, before), observationsOf(before)).toBe(true);
      const scene = JSON.stringify(drill.scene);
      if (!heldOnSound.has(scene)) heldOnSound.set(scene, hold(sound, drill));
      const after = await heldOnSound.get(scene);
      expect(showsSymptom(drill, after), observationsOf(after)).toBe(false);
    });
  }
});
