import type { VNode } from "preact";
import { labelOf, type Step, shortName } from "../../../course/course.ts";
import { type StageState, stageStateOf } from "../../../protocol/stages.ts";
import { Icon } from "../design/icon.tsx";
import { hrefOf, hrefOfStage } from "../shell/route.ts";
import { stepToGoOnWith } from "../shell/standing.tsx";
import { verdictOn } from "../shell/verdicts.ts";

const WORDS: Record<StageState, string> = {
  passed: "Passed",
  failed: "Failing",
  open: "To do",
  ahead: "Ahead",
};

export interface StagePlace {
  step: Step;
  /** One more than there are titles is the recap. */
  stage: number;
  titles: string[];
}

/** A tab for each stage, and one for the recap. */
export function StageNav({ step, stage: current, titles }: StagePlace): VNode {
  const report = verdictOn(step)?.report ?? { checks: [] };
  const end = titles.length + 1;
  return (
    <nav class="stages" aria-label="Stages">
      {titles.map((title, index) => {
        const stage = index + 1;
        const state = stageStateOf(report, stage, current);
        const number = step.core ? `${shortName(step)}.${stage}` : stage;
        const name = `Stage ${number}: ${title}. ${WORDS[state]}`;
        return (
          <a
            key={stage}
            href={hrefOfStage(step, stage)}
            data-state={state}
            aria-current={stage === current && "step"}
            aria-label={name}
            title={name}
          >
            {(state === "passed" || state === "failed") && <Icon name={state} />}
            {number}
          </a>
        );
      })}
      <a href={hrefOfStage(step, end)} aria-current={current === end && "step"}>
        Recap
      </a>
    </nav>
  );
}

/** The link to what follows a stage. */
export function NextStageLink({
  step,
  stage,
  titles,
  isPrimary,
}: StagePlace & { isPrimary: boolean }): VNode {
  return (
    <a class={`button onward ${isPrimary ? "primary" : ""}`} href={hrefOfStage(step, stage + 1)}>
      <span class="clip">Next: {titles[stage] ?? "Recap"}</span> <Icon name="next" />
    </a>
  );
}

export function NextStepLink({
  step,
  isPrimary,
}: {
  step: Step;
  isPrimary: boolean;
}): VNode | null {
  const next = stepToGoOnWith(step);
  if (!next) return null;
  return (
    <a class={`button onward ${isPrimary ? "primary" : ""}`} href={hrefOf(next)}>
      <span class="clip">
        {labelOf(next)}: {next.title}
      </span>{" "}
      <Icon name="next" />
    </a>
  );
}
