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
const passed = { required: true, stage: 1, status: "passed", output: "", durationMs: 1 } as const;
const failed: CheckReport = {
  ...passed,
  id: "last",
  title: "the last check",
  status: "failed",
  message: "What happened.",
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
    stage: 1,
    pane: "checks",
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
      pane: fc.constant("lesson"),
      stage: fc.integer({ min: 1, max: 7 }),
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

const screenOf = (state, rows = 200) =>
  stripVTControlCharacters(layOut(state, { columns: 80, rows }).lines.join("\n"));
const withChecks = (stage, ...checks) =>
  stateWith({ stage, report: { ...step(4), standIns: [], status: "failed", checks } });

test("a later stage's failure is ahead, and an earlier one's is named", () => {
  const fine = { ...passed, id: "fine", title: "a fine check", stage: 2 };
  const ahead = screenOf(withChecks(2, { ...fine, stage: 1 }, fine, { ...failed, stage: 3 }));
  expect(ahead).toMatch(/✓ \[✓\] · .*Stage 4.2 passes. Press n/s);
  expect(ahead).not.toMatch(/✗|the last check/);
  const behind = screenOf(withChecks(2, failed, fine));
  expect(behind).toMatch(/✗ \[✓\].*Stage 4.1 does not pass.*What happened/s);
  expect(behind).not.toContain("Press n");
});

test("a check that passed unjudged does not look like one that passed", () => {
  const check = { ...passed, id: "a", title: "wording", notes: ["Not checked: the tone."] };
  expect(screenOf(withChecks(1, check))).toContain("? wording (passed, but not fully checked)");
  expect(screenOf(withChecks(1, { ...check, notes: ["3 requests"] }))).toContain("✓ wording\n");
});

test("a stage's text keeps its cues out, and its answer and rules folded until asked", () => {
  const read = (unfolded?) => screenOf(stateWith({ stage: 2, pane: "lesson", unfolded }));
  expect(read()).toMatch(/│ import .*It prints:.*Your turn.*▸ Answer.*▸ Exact rules/s);
  expect(read()).not.toMatch(/turns:|<details|ModelBehaviorError/);
  expect(read({ answers: true })).toMatch(/▾ Answer.*ModelBehaviorError.*▸ Exact rules/s);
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
