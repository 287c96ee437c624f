import { useComputed } from "@preact/signals";
import type { VNode } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { folderOf, type Step } from "../../../course/course.ts";
import { hasPlayground } from "../../../services/playground/steps.ts";
import { Icon } from "../design/icon.tsx";
import { buffersOf, loadStep } from "../editor/buffers.ts";
import { EditorPane } from "../editor/editor-pane.tsx";
import { SolutionDiff } from "../editor/solution-diff.tsx";
import { Markdown } from "../lesson/markdown.tsx";
import { PlaygroundView } from "../playground/playground-view.tsx";
import { ask, link, session } from "../shell/connection.ts";
import { Loaded, useLoaded } from "../shell/loaded.tsx";
import { hrefOf, type StepRoute } from "../shell/route.ts";
import { TraceView } from "../trace/trace-view.tsx";
import { VerdictPane } from "../verdict/verdict-pane.tsx";
import { Splitter } from "./splitter.tsx";

export function StepPage(here: StepRoute): VNode {
  const { step, view, name } = here;
  const revision = useComputed(() => session.value?.revision).value;
  const lesson = useLoaded(() => loadStep(step), [revision]);
  const isPlayground = (view === "playground" || view === "model") && hasPlayground(step);
  useGrading(step, lesson.value !== undefined && !isPlayground);
  const over =
    (isPlayground && (
      <PlaygroundView step={step} isPlayed={view === "model"} revision={revision} />
    )) ||
    (view === "trace" && <SavedTrace key={`${name} ${here.at}`} {...here} />) ||
    (view === "diff" && <SolutionDiff step={step} />);
  // The lesson and the editor stay behind any other view, so that both keep their place.
  const behind = useRef(here);
  if (!over) behind.current = here;
  const paths = buffersOf(step).map(({ path }) => path);
  return (
    <main class="step">
      <div class="work" data-view={behind.current.view} inert={Boolean(over)}>
        {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it. */}
        <article class="scrolls lesson" aria-label="Lesson" tabIndex={0}>
          <Loaded what="The lesson" {...lesson}>
            {(text) => (
              <Markdown
                text={text}
                from={`steps/${folderOf(step)}/README.md`}
                files={paths.join("\n")}
              />
            )}
          </Loaded>
        </article>
        <Splitter
          name="lesson-share"
          label="Width of the lesson"
          orientation="vertical"
          initial={40}
        />
        <div class="bench">
          <EditorPane here={behind.current} isLoaded={lesson.value !== undefined} />
          <Splitter
            name="editor-share"
            label="Height of the editor"
            orientation="horizontal"
            initial={57}
          />
          <VerdictPane step={step} />
        </div>
      </div>
      {over && <div class="over">{over}</div>}
    </main>
  );
}

/** The session grades one step at a time: that of the page in front. */
function useGrading(step: Step, isShown: boolean): void {
  const isOpen = link.value === "open";
  useEffect(() => {
    if (!isOpen || !isShown) return;
    const open = (): void => void ask("open", { step: step.id }).catch(() => {});
    open();
    addEventListener("focus", open);
    return () => removeEventListener("focus", open);
  }, [isOpen, isShown]);
}

function SavedTrace({ step, name = "", at }: StepRoute): VNode {
  const trace = useLoaded(() => ask("readTrace", name), []);
  const isChat = name === "playground";
  return (
    <div class="scrolls">
      <div class="sheet stack">
        <a class="row" href={hrefOf(step, isChat ? "playground" : "code")}>
          <Icon name="back" /> Back to {isChat ? "the playground" : "your code"}
        </a>
        <Loaded what="The trace" {...trace}>
          {(page) => <TraceView page={page} call={at} />}
        </Loaded>
      </div>
    </div>
  );
}
