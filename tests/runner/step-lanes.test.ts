import fc from "fast-check";
import { expect, test } from "vitest";
import { ALL_STEPS, CORE_STEPS } from "../../grader/course/course.ts";
import { inLanes } from "../../grader/runner/step-lanes.ts";

test("every step runs once, never too many at a time, however they end", async () => {
  const count = fc.integer({ min: 1, max: 4 });
  const holds = fc.asyncProperty(
    fc.subarray([...ALL_STEPS]),
    fc.record({ most: count, busy: count }),
    fc.scheduler(),
    async (steps, lanes, scheduler) => {
      const started = [];
      let [running, peak] = [0, 0];
      const results = inLanes(steps, lanes, async (step) => {
        started.push(step);
        peak = Math.max(peak, ++running);
        await scheduler.schedule(Promise.resolve());
        running--;
        if (step.usesPostgres) throw step.id;
        return step.id;
      });
      const ids = await scheduler.waitFor(Promise.all(results.map((id) => id.catch(String))));
      expect(ids).toEqual(steps.map(({ id }) => id));
      expect(started).toHaveLength(steps.length);
      expect(peak).toBe(Math.min(lanes.most, steps.length));
    },
  );
  await fc.assert(holds, { seed: 1 });
});

test("with the cores busy, a lane goes on only to a later step", async () => {
  const finish = new Map();
  const results = inLanes(
    CORE_STEPS,
    { most: 3, busy: 2 },
    ({ id }) => new Promise((resolve) => finish.set(Number.parseInt(id, 10), resolve)),
  );
  const startedAfter = async (number) => {
    finish.get(number)?.();
    await (results[number - 1] ?? Promise.resolve());
    return [...finish.keys()];
  };
  expect(await startedAfter(0)).toEqual([6, 8, 1]);
  expect(await startedAfter(8)).toEqual([6, 8, 1]);
  expect(await startedAfter(6)).toEqual([6, 8, 1, 7]);
  expect(await startedAfter(7)).toEqual([6, 8, 1, 7, 2]);
});
