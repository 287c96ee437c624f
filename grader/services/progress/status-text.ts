import { shorten } from "../../../fixtures/text.ts";
import { currentCourse, labelOf, type Step, shortName } from "../../course/course.ts";
import { durationOf, groupLabs, prerequisiteOf } from "../../course/lab-map.ts";
import { hasStages, stageHeading, stageName, stagesOf } from "../../course/stages.ts";
import { indent, paint, WIDTH } from "../../report/text.ts";
import type { LearnerModule } from "../../runner/learner-module.ts";
import { shownPath } from "../../workspace/own-steps.ts";
import { canStart } from "../../workspace/start-step.ts";
import type { Standing } from "./progress.ts";

const CELLS_A_STEP = 5;
const NAME_WIDTH = 42;
const FACTS_COLUMN = NAME_WIDTH + 6;

const SIGNS: Record<Standing["state"], string> = {
  passed: paint.green("✓"),
  failed: paint.red("✗"),
  stale: paint.yellow("~"),
  ungraded: paint.yellow("~"),
  "not-started": paint.dim("·"),
};

export function renderStatus(standings: Standing[], module: LearnerModule): string {
  const rows = (steps: Step[]): string[] =>
    steps.flatMap((step) => standings.filter((one) => one.step === step).map(renderStanding));
  const labs = standings.filter((standing) => !isCore(standing)).map(({ step }) => step);
  return [
    renderProgressBar(standings),
    rows(currentCourse().main).join("\n"),
    ...groupLabs(labs).map(([goal, steps]) => [paint.bold(goal), ...rows(steps)].join("\n")),
    indent(0, nextAction(standings, module)),
  ]
    .filter(Boolean)
    .join("\n\n");
}

/** A progress bar, with one segment for each main step, filled as far as its required checks pass. */
export function renderProgressBar(standings: Standing[]): string {
  const core = standings.filter(isCore);
  const passed = core.filter(({ state }) => state === "passed").length;
  const tally = `${passed} of ${core.length} steps passed`;
  const bar = core.map(renderCells).join(" ");
  return bar + tally.padStart(WIDTH - (core.length * (CELLS_A_STEP + 1) - 1));
}

export function renderStanding(standing: Standing): string {
  const { step, state } = standing;
  const name = `${shortName(step)}  ${step.title}`;
  const fitted = shorten(name, NAME_WIDTH);
  const sign = stageToWorkOn(standing) ? paint.yellow("○") : SIGNS[state];
  const facts = indent(FACTS_COLUMN, describe(standing)).trimStart();
  return `  ${sign} ${fitted.padEnd(NAME_WIDTH)}  ${facts}`;
}

function isCore({ step }: Standing): boolean {
  return currentCourse().main.includes(step);
}

function renderCells({ state, verdict }: Standing): string {
  const share = verdict ? verdict.required.passed / verdict.required.of : 0;
  const filled = Math.floor(CELLS_A_STEP * share) || 0;
  const cells = state === "stale" ? "▒".repeat(filled) : "█".repeat(filled);
  const colour = state === "passed" ? paint.green : paint.yellow;
  return colour(cells) + paint.dim("░".repeat(CELLS_A_STEP - filled));
}

function describe(standing: Standing): string {
  const { step, state, verdict } = standing;
  if (state === "not-started") {
    const facts = [prerequisiteOf(step) ?? "not started", step.minutes && durationOf(step.minutes)];
    return paint.dim(facts.filter(Boolean).join(", "));
  }
  if (!verdict) return "not graded yet";
  const { required, stretch } = verdict;
  if (state === "stale") return `stale: ${required.passed} of ${required.of} passed last time`;
  const stage = stageToWorkOn(standing);
  if (stage) return `at stage ${stage} of ${stagesOf(step).length}`;
  const extra = stretch.of > 0 ? `, ${stretch.passed} of ${stretch.of} stretch` : "";
  return `${required.passed} of ${required.of} passed${paint.dim(extra)}`;
}

function stageToWorkOn({ step, state, verdict }: Standing): number | undefined {
  return state === "failed" && hasStages(step) ? verdict?.failing?.stage : undefined;
}

function nextAction(standings: Standing[], module: LearnerModule): string {
  const open = standings.find(({ state }) => state !== "passed");
  if (!open) return "Every step passes. Well done!";
  const { step, state } = open;
  const name = shortName(step);
  if (!isCore(open)) return `All the main steps pass. To try a lab: pnpm lab watch ${name}`;
  const stage = stageToWorkOn(open);
  if (stage) {
    return `Next: ${stageHeading(step, stage)}\nTo see what fails: pnpm grade ${stageName(step, stage)}`;
  }
  const lead = `Next: ${labelOf(step).toLowerCase()}.`;
  if (state === "failed") return `${lead} To see what fails: pnpm grade ${name}`;
  if (state !== "not-started") return `${lead} To check it again: pnpm grade ${name}`;
  const then = canStart(step, module) ? `, and run: pnpm lab start ${name}` : "";
  return `${lead} Read ${shownPath(module, step, "README.md")}${then}`;
}
