import { stripVTControlCharacters } from "node:util";
import fc from "fast-check";
import { expect, test } from "vitest";
import { CORE_STEPS, type Step } from "../../grader/course/course.ts";
import type { CheckReport, StepReport } from "../../grader/protocol/report.ts";
import { layOut } from "../../grader/services/watch/screen.ts";
import {
  nextUnfinished,
  stepAfterSave,
  type WatchState,
} from "../../grader/services/watch/state.ts";

const step = (number: number) => CORE_STEPS[number - 1] as Step;
const passed = { required: true, status: "passed", output: "", durationMs: 1 } as const;
const failed: CheckReport = {
  ...passed,
  id: "last",
  title: "the last check",
  status: "failed",
  output: "printed\n".repeat(20),
  detail: {
    expected: "What was expected. ".repeat(6),
    happened: "What happened. ".repeat(8),
    causes: [],
    timeline: Array.from({ length: 12 }, (_, number) => ({ number, who: "Triage", what: "asked" })),
    look: "Look at steps/04-guardrail/guardrail.ts:9.",
  },
};

function stateWith(more: Partial<WatchState> = {}, status: StepReport["status"] = "failed") {
  const checks = Array.from({ length: 14 }, (_, n) => ({
    ...passed,
    id: `${n}`,
    title: `check ${n}`,
  }));
  const report = { ...step(4), standIns: [], status, checks: [...checks, failed] };
  return {
    module: { name: "steps", root: "", label: "steps" },
    standings: CORE_STEPS.map((step, index) => ({ step, state: index % 2 ? "failed" : "passed" })),
    step: step(4),
    report,
    offersStart: false,
    scroll: 0,
    ...more,
  } satisfies WatchState;
}

const hint = {
  check: { ...failed, hints: ["A nudge. ".repeat(20), "More."] },
  number: 1,
  isRepeat: false,
  isRemembered: true,
};

test("at 80x24 the failure, where to look, a hint and the keys need no scrolling", () => {
  const screen = layOut(stateWith({ hint }), { columns: 80, rows: 24 }).lines.join("\n");
  expect(stripVTControlCharacters(screen)).toMatch(
    /4 of 8 steps.*Step 4.*the last check.*Expected.*Happened.*guardrail.ts:9.*↓ more.*Hint 1.*q quit$/s,
  );
});

test("scrolling ends at the last line", () => {
  const screen = layOut(stateWith({ scroll: 999 }), { columns: 80, rows: 24 }).lines.join("\n");
  expect(screen).toMatch(/check 13.*the last check.*↑ more/s);
});

test("any state fills any terminal exactly", () => {
  const size = fc.record({
    columns: fc.integer({ min: 5, max: 200 }),
    rows: fc.integer({ min: 1, max: 70 }),
  });
  const parts = fc.record(
    {
      hint: fc.constant(hint),
      cursor: fc.nat(7),
      scroll: fc.nat(99),
      notice: fc.lorem({ maxCount: 90 }),
    },
    { requiredKeys: [] },
  );
  const property = fc.property(size, parts, (size, parts) => {
    const { lines } = layOut(stateWith(parts), size);
    expect(lines).toHaveLength(size.rows);
    const widths = lines.map((line) => stripVTControlCharacters(line).length);
    expect(Math.max(...widths)).toBeLessThanOrEqual(Math.min(size.columns, 80));
  });
  fc.assert(property, { seed: 5, numRuns: 40 });
});

test("next goes to the next unfinished step, and round", () => {
  expect(nextUnfinished(stateWith())).toBe(step(6));
  expect(nextUnfinished(stateWith({ step: step(8) }))).toBe(step(2));
});

test.each([
  ["failed", "02-context/billing-tools.ts", 4],
  ["passed", "02-context/billing-tools.ts", 2],
  ["failed", "06-sessions/history-budget.ts", 6],
  ["passed", "shared/log.ts", 4],
] as const)("when step 4 has %s, saving %s grades step %i", (status, path, number) => {
  const restsOnSave = (other) => /^0/.test(path) && other.id >= path.split("/")[0];
  expect(stepAfterSave(stateWith({}, status), [path], restsOnSave)).toBe(step(number));
});
