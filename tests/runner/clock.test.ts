import { setTimeout as delay } from "node:timers/promises";
import { expect, onTestFinished, test, vi } from "vitest";
import { timeGotIn } from "../../grader/child/limits/vitals.ts";
import { LearnerClock } from "../../grader/child/world/learner-clock.ts";

test.each([
  ["computing", { wallMs: 100, cpuMs: 100, idleMs: 0 }, 100],
  ["waiting for a timer", { wallMs: 100, cpuMs: 2, idleMs: 98 }, 100],
  ["blocked", { wallMs: 100, cpuMs: 0.2, idleMs: 0 }, 100],
  ["with several threads at work", { wallMs: 100, cpuMs: 190, idleMs: 0 }, 100],
  ["queuing for a CPU", { wallMs: 100, cpuMs: 12, idleMs: 0 }, 12],
  ["suspended", { wallMs: 25_000, cpuMs: 0.2, idleMs: 25_000 }, 200],
])("the time that a process gets while %s", (_, interval, got) => {
  expect(timeGotIn(interval)).toBe(got);
});

function timerOf(ms: number) {
  const clock = new LearnerClock(() => false);
  const fired = vi.fn();
  const timer = clock.start(fired, ms, false);
  onTestFinished(() => {
    clock.clear(timer);
    clock.stop();
  });
  return { clock, fired, timer };
}

test("refresh() puts a learner's timer off, and sets it again unless it was cleared", async () => {
  const { clock, fired, timer } = timerOf(600_000);
  await clock.skip(400_000);
  timer.refresh();
  expect(await clock.skip(400_000)).toBe(0);
  expect(await clock.skip(400_000)).toBe(1);
  timer.refresh();
  expect(await clock.skip(700_000)).toBe(1);
  clock.clear(timer);
  timer.refresh();
  await clock.skip(700_000);
  expect(fired).toHaveBeenCalledTimes(2);
});

test("a timer that ran out early does not run out again in real time", async () => {
  const { clock, fired } = timerOf(20);
  await clock.skip(1_000);
  await delay(40);
  expect(fired).toHaveBeenCalledOnce();
});
