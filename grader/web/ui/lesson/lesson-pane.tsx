import type { Token } from "markdown-it";
import type { VNode } from "preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { parseLesson } from "../../../course/lesson/lesson.ts";
import { tokensOf } from "../../../course/lesson/syntax.ts";
import { stagePasses } from "../../../protocol/stages.ts";
import { Icon } from "../design/icon.tsx";
import { Loaded, type Loading } from "../shell/loaded.tsx";
import { hrefOfStage } from "../shell/route.ts";
import { verdictOn } from "../shell/verdicts.ts";
import { LessonBody } from "./lesson-body.tsx";
import { inlineElementsOf } from "./markdown.tsx";
import { NextStageLink, NextStepLink, StageNav, type StagePlace } from "./stage-nav.tsx";

interface PaneProps {
  /** Undefined until the server has said where the learner is. */
  place?: StagePlace;
  text: Loading<string>;
  /** The paths, one a line, of the step's files. */
  files: string;
}

export function LessonPane({ place, text, files }: PaneProps): VNode {
  const page = useRef<HTMLElement>(null);
  const shown = useRef(place?.stage);
  useLayoutEffect(() => {
    page.current?.scrollTo(0, 0);
    // The link that was followed may be gone, and the keyboard should scroll the new text.
    const isTyping = document.activeElement?.closest(".editor");
    if (shown.current !== undefined && !isTyping) page.current?.focus({ preventScroll: true });
    shown.current = place?.stage;
  }, [place?.stage]);
  const isStaged = place && place.titles.length > 1;
  return (
    <div class="lesson">
      {isStaged && <StageNav {...place} />}
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it. */}
      <article class="scrolls" aria-label="Lesson" tabIndex={0} ref={page}>
        <Loaded what="The lesson" error={text.error} value={place && text.value}>
          {(markdown) =>
            place && (
              <div class="prose">
                <LessonText key={place.stage} {...place} markdown={markdown} files={files} />
                {isStaged && <Pager {...place} />}
              </div>
            )
          }
        </Loaded>
      </article>
    </div>
  );
}

function LessonText(props: StagePlace & { markdown: string; files: string }): VNode {
  const { step, stage, titles, markdown, files } = props;
  return useMemo(() => {
    const lesson = parseLesson(markdown);
    const body = (tokens: Token[]): VNode => (
      <LessonBody step={step} lesson={lesson} tokens={tokens} files={files} />
    );
    // A README that was edited out of step with its checks cannot be shown stage by stage.
    if (titles.length === 1 || lesson.stages.length !== titles.length) {
      const whole = { ...lesson, tokens: tokensOf(markdown), stages: [], closing: [] };
      return <LessonBody step={step} lesson={whole} tokens={whole.tokens} files={files} />;
    }
    const current = lesson.stages[stage - 1];
    return (
      <>
        <h1 class={stage === 1 ? undefined : "eyebrow"}>{inlineElementsOf(lesson.title)}</h1>
        {stage === 1 && body(lesson.tokens)}
        {current && (
          <header class="stage-title" data-first={stage === 1}>
            <h2>{inlineElementsOf(current.title)}</h2>
            <p class="quiet">
              Stage {stage} of {titles.length}
              {current.minutes && ` · about ${current.minutes} minutes`}
            </p>
          </header>
        )}
        {body(current?.tokens ?? lesson.closing)}
      </>
    );
  }, [markdown, files, stage, titles.length]);
}

function Pager(place: StagePlace): VNode {
  const { step, stage, titles } = place;
  const report = verdictOn(step)?.report;
  return (
    <nav class="row pager" aria-label="Previous and next">
      {stage > 1 && (
        <a class="button plain" href={hrefOfStage(step, stage - 1)}>
          <Icon name="back" /> Back
        </a>
      )}
      {stage > titles.length ? (
        <NextStepLink step={step} isPrimary={report?.status === "passed"} />
      ) : (
        <NextStageLink {...place} isPrimary={Boolean(report && stagePasses(report, stage))} />
      )}
    </nav>
  );
}
