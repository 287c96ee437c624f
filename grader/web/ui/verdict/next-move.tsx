import type { VNode } from "preact";
import { currentCourse, labelOf, type Step } from "../../../course/course.ts";
import { firstFailing, type StepReport } from "../../../protocol/report.ts";
import { failureBefore, stagePasses } from "../../../protocol/stages.ts";
import type { SessionState } from "../../protocol.ts";
import { Button } from "../design/parts.tsx";
import { SAVE_KEYS } from "../editor/editor-pane.tsx";
import { start } from "../editor/step-actions.ts";
import { openQuestions } from "../lesson/question.tsx";
import { NextStageLink, NextStepLink, type StagePlace } from "../lesson/stage-nav.tsx";
import { hrefOfStage } from "../shell/route.ts";
import { stepToGoOnWith } from "../shell/standing.tsx";

interface MoveProps {
  place: StagePlace;
  state: SessionState;
  report: StepReport;
  /** What fails is work to do, and no mistake. */
  isToDo: boolean;
}

/** The one thing to do now, above the checks. */
export function NextMove({ place, state, report, isToDo }: MoveProps): VNode | null {
  const { step, stage, titles } = place;
  const isInStage = titles.length > 1 && stage <= titles.length;
  const passes = isInStage ? stagePasses(report, stage) : report.status === "passed";
  const earlier = report.status === "failed" ? failureBefore(report, stage) : undefined;
  if (earlier?.stage) {
    return (
      <div class="row block next-move" data-tone="fair">
        <p>
          <b>Stage {earlier.stage} does not pass.</b> The check that fails: {earlier.title}.
        </p>
        <a class={`button ${passes ? "primary" : ""}`} href={hrefOfStage(step, earlier.stage)}>
          Go to stage {earlier.stage}
        </a>
      </div>
    );
  }
  if (passes) return <WayOn place={place} report={report} isInStage={isInStage} />;
  if (state.offersStart) return <StartOffer step={step} />;
  if (!isToDo || (titles.length > 1 && !isInStage)) return null;
  return (
    <p class="block quiet">
      {isInStage ? "Do the task under “Your turn”" : "Read the lesson, fill in the TODOs"}, and save
      with <kbd>{SAVE_KEYS}</kbd>. Each save runs these checks.
    </p>
  );
}

function WayOn(props: Pick<MoveProps, "place" | "report"> & { isInStage: boolean }): VNode {
  const { place, report, isInStage } = props;
  const { step, stage, titles } = place;
  const isWhole = report.status === "passed";
  // For someone who has written the whole step at once, and not for someone who comes back to it.
  const { main } = currentCourse();
  const following = main.includes(step) ? main[main.indexOf(step) + 1] : undefined;
  const canSkipAhead = stage < titles.length && following && following === stepToGoOnWith(step);
  const [question] = isInStage ? openQuestions.value : [];
  const showQuestion = (): void => {
    question?.scrollIntoView({ block: "start" });
    question?.focus({ preventScroll: true });
  };
  return (
    <div class="row block next-move" data-tone="good">
      <p>
        <b>{isWhole ? labelOf(step) : `Stage ${stage}`} passes.</b>{" "}
        {!isInStage && firstFailing(report) && "Stretch checks are optional."}
        {question && (
          <button type="button" class="link" onClick={showQuestion}>
            The lesson has a question for you.
          </button>
        )}
      </p>
      {isWhole && (!isInStage || canSkipAhead) && (
        <NextStepLink step={step} isPrimary={!isInStage} />
      )}
      {isInStage && <NextStageLink {...place} isPrimary />}
    </div>
  );
}

function StartOffer({ step }: { step: Step }): VNode {
  return (
    <div class="row block next-move" data-tone="accent">
      <p>
        This step builds on your <code>{step.carriesOn}</code>. Start copies it here, and adds the
        new TODOs.
      </p>
      <Button look="primary" onClick={() => start(step)}>
        Start
      </Button>
    </div>
  );
}
