import type { VNode } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { plural } from "../../../../fixtures/text.ts";
import { labelOf, type Step, shortName, stepById } from "../../../course/course.ts";
import { firstFailing, type StepReport } from "../../../protocol/report.ts";
import type { TypeProblem } from "../../../services/type-check/answers.ts";
import type { SessionState } from "../../protocol.ts";
import { Icon } from "../design/icon.tsx";
import { Button, Note } from "../design/parts.tsx";
import { SAVE_KEYS } from "../editor/editor-pane.tsx";
import { reset, start, undo } from "../editor/step-actions.ts";
import { ask, session } from "../shell/connection.ts";
import { attempt } from "../shell/messages.tsx";
import { hrefOf } from "../shell/route.ts";
import { setup } from "../shell/setup.ts";
import { standingOf, stepToGoOnWith } from "../shell/standing.tsx";
import { verdictOn } from "../shell/verdicts.ts";
import { Checks } from "./checks.tsx";
import { FileLink } from "./failure.tsx";
import { ScriptOutput } from "./script-run.tsx";

export function VerdictPane({ step }: { step: Step }): VNode {
  const state = verdictOn(step);
  const { report, running } = state ?? {};
  const body = useRef<HTMLDivElement>(null);
  useEffect(
    () => body.current?.scrollTo(0, 0),
    [report?.status, report && firstFailing(report)?.id],
  );
  return (
    <section class="verdict" aria-label="Verdict" aria-busy={Boolean(running)}>
      <div class="bar">
        <p class="row headline" role="status">
          <Headline {...state} />
        </p>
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
          <Button
            look="plain"
            icon="undo"
            title="Undo a reset: bring the newest backup back"
            onClick={() => undo(step)}
          />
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
        {state && report && (
          <>
            <NextMove step={step} state={state} />
            <TypeErrors step={step} problems={state.typeErrors} />
            <Checks step={step} state={state} report={report} />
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
        This verdict is from before a change to{" "}
        <a href={hrefOf(other)}>{labelOf(other).toLowerCase()}</a>. Save to check again.
      </span>
    </p>
  );
}

function Headline({ report, running, notice }: Partial<SessionState>): VNode {
  const required = report?.checks.filter((check) => check.required) ?? [];
  const passed = required.filter(({ status }) => status === "passed").length;
  const looks = {
    passed: ["passed", "good", `All ${plural(required.length, "check")} pass`],
    failed: ["failed", "bad", `${passed} of ${required.length} checks pass`],
    "not-started": ["open", "plain", "Not started"],
    none: ["open", "plain", notice ? "No verdict" : "Checking…"],
  } as const;
  const [icon, tone, text] = looks[report?.status ?? "none"];
  return (
    <>
      {running ? <Icon name="busy" tone="accent" /> : <Icon name={icon} tone={tone} />}
      <b>{text}</b>
    </>
  );
}

function NextMove({ step, state }: { step: Step; state: SessionState }): VNode | null {
  const next = stepToGoOnWith(step);
  if (state.offersStart) {
    return (
      <div class="row block next-move" data-tone="accent">
        <p>
          This step goes on from your <code>{step.carriesOn}</code>. Start copies it here, and adds
          the new TODOs.
        </p>
        <Button look="primary" onClick={() => start(step)}>
          Start
        </Button>
      </div>
    );
  }
  if (state.report?.status === "passed") {
    return (
      <div class="row block next-move" data-tone="good">
        <p>
          <b>{labelOf(step)} passes.</b>{" "}
          {firstFailing(state.report) && "Stretch checks are optional."}
        </p>
        {next && (
          <a class="button primary" href={hrefOf(next)}>
            {labelOf(next)}: {next.title} <Icon name="next" />
          </a>
        )}
      </div>
    );
  }
  if (state.report?.status !== "not-started") return null;
  return (
    <p class="block quiet">
      Read the lesson, fill in the TODOs, and save with <kbd>{SAVE_KEYS}</kbd>. Each save runs these
      checks.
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
          <span class="quiet">Types never change a verdict.</span>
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
  const names = standIns.map((id) => shortName(stepById(id))).join(", ");
  return (
    <p class="block quiet">
      The reference stands in for {standIns.length > 1 ? "steps" : "step"} {names}, which you have
      not started.
    </p>
  );
}
