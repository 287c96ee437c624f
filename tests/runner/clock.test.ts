import { expect, test } from "vitest";
import { timeGotIn } from "../../grader/child/limits/vitals.ts";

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
