import type { VNode } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { plural } from "../../../../fixtures/text.ts";
import { labelOf, type Step, stepById } from "../../../course/course.ts";
import { standInsText } from "../../../course/stand-ins-text.ts";
import { firstFailing, type StepReport } from "../../../protocol/report.ts";
import { checksShownAt } from "../../../protocol/stages.ts";
import type { TypeProblem } from "../../../services/type-check/answers.ts";
import { Icon } from "../design/icon.tsx";
import { Button, Note } from "../design/parts.tsx";
import { reset, undo } from "../editor/step-actions.ts";
import type { StagePlace } from "../lesson/stage-nav.tsx";
import { ask, session } from "../shell/connection.ts";
import { attempt } from "../shell/messages.tsx";
import { hrefOf } from "../shell/route.ts";
import { setup } from "../shell/setup.ts";
import { standingOf } from "../shell/standing.tsx";
import { verdictOn } from "../shell/verdicts.ts";
import { Checks } from "./checks.tsx";
import { FileLink } from "./failure.tsx";
import { Headline } from "./headline.tsx";
import { NextMove } from "./next-move.tsx";
import { ScriptOutput } from "./script-run.tsx";

export function VerdictPane({ step, place }: { step: Step; place?: StagePlace }): VNode {
  const state = verdictOn(step);
  const { report, running } = state ?? {};
  const body = useRef<HTMLDivElement>(null);
  const checks = report && place ? checksShownAt(report, place.stage, place.titles.length) : [];
  const isAhead = state && place && (state.isUntried || place.stage > state.stage);
  const isToDo = Boolean(isAhead) || report?.status === "not-started";
  const failing = firstFailing({ checks });
  useEffect(() => body.current?.scrollTo(0, 0), [place?.stage, isToDo, failing?.id]);
  return (
    <section class="verdict" aria-label="Result" aria-busy={Boolean(running)}>
      <div class="bar">
        <Headline place={place} state={state} isToDo={isToDo} />
        <div class="row tools">
          <Button
            look="plain"
            icon="again"
            title="Check again"
            onClick={() => attempt(() => ask("open", { step: step.id, again: true }))}
          />
          {setup.hasSolutions && (
            <a class="button plain" href={hrefOf(step, "diff")}>
              Solution
            </a>
          )}
          <Button look="plain" onClick={() => reset(step)}>
            Reset
          </Button>
          <Button look="plain" icon="undo" title="Restore a backup" onClick={() => undo(step)} />
        </div>
        {running && <progress max={running.of} value={running.checked} aria-label="Checks run" />}
      </div>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it. */}
      <div class="scrolls" ref={body} tabIndex={0}>
        <ScriptOutput step={step} />
        <Elsewhere step={step} hasVerdict={Boolean(report)} />
        {state?.notice && (
          <div class="block">
            <Note tone="fair">{state.notice}</Note>
          </div>
        )}
        {state && report && place && (
          <>
            <NextMove place={place} state={state} report={report} isToDo={isToDo} />
            <TypeErrors step={step} problems={state.typeErrors} />
            <Checks step={step} state={state} checks={checks} isToDo={isToDo} />
            <StandIns {...report} />
          </>
        )}
      </div>
    </section>
  );
}

/** The session follows saves, also those made in another editor or tab. */
function Elsewhere({ step, hasVerdict }: { step: Step; hasVerdict: boolean }): VNode | null {
  const other = stepById(session.value?.stepId ?? step.id);
  if (other === step || !hasVerdict || standingOf(step).state !== "stale") return null;
  return (
    <p class="banner" data-tone="fair">
      <span>
        This result is from before a change to{" "}
        <a href={hrefOf(other)}>{labelOf(other).toLowerCase()}</a>. Save to check again.
      </span>
    </p>
  );
}

function TypeErrors({ step, problems }: { step: Step; problems: TypeProblem[] }): VNode | null {
  if (problems.length === 0) return null;
  return (
    <details class="type-errors">
      <summary class="title">
        <Icon name="alert" tone="fair" />
        <span>
          {plural(problems.length, "type error")}{" "}
          <span class="quiet">Type errors do not fail a check.</span>
        </span>
      </summary>
      <div class="stack">
        {problems.map(({ path, range, message }, index) => (
          <p key={index} class="lines">
            <FileLink step={step} path={path} line={range.start.line + 1} /> {message}
          </p>
        ))}
      </div>
    </details>
  );
}

function StandIns({ standIns }: StepReport): VNode | null {
  if (standIns.length === 0) return null;
  return <p class="block quiet">{standInsText(standIns)}</p>;
}
