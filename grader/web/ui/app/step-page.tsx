import { useComputed } from "@preact/signals";
import type { VNode } from "preact";
import { useMemo, useRef } from "preact/hooks";
import { canTalkTo } from "../../../course/contract/desk.ts";
import { Icon } from "../design/icon.tsx";
import { buffersOf, loadStep } from "../editor/buffers.ts";
import { EditorPane } from "../editor/editor-pane.tsx";
import { SolutionDiff } from "../editor/solution-diff.tsx";
import { LessonPane } from "../lesson/lesson-pane.tsx";
import { PlaygroundView } from "../playground/playground-view.tsx";
import { CheckPane } from "../practice/check-pane.tsx";
import { ComplaintPane } from "../practice/complaint-pane.tsx";
import { ask, session } from "../shell/connection.ts";
import { Loaded, useLoaded } from "../shell/loaded.tsx";
import { hrefOf, type StepRoute, type StepView } from "../shell/route.ts";
import { setup } from "../shell/setup.ts";
import { TraceView } from "../trace/trace-view.tsx";
import { VerdictPane } from "../verdict/verdict-pane.tsx";
import { Splitter } from "./splitter.tsx";
import { useStage } from "./use-stage.ts";

export function StepPage(here: StepRoute): VNode {
  const { step, view, name } = here;
  const revision = useComputed(() => session.value?.revision).value;
  const lesson = useLoaded(() => loadStep(step), [revision]);
  const isPlayground = (view === "playground" || view === "model") && canTalkTo(step);
  const place = useStage(here, lesson.value !== undefined && !isPlayground && !setup.practice);
  const over =
    (isPlayground && (
      <PlaygroundView step={step} isPlayed={view === "model"} revision={revision} />
    )) ||
    (view === "trace" && <SavedTrace key={`${name} ${here.at}`} {...here} />) ||
    (view === "diff" && <SolutionDiff step={step} />);
  // The lesson and the editor stay behind any other view, so that both keep their place.
  const behind = useRef(here);
  if (!over) behind.current = here;
  const isLoaded = lesson.value !== undefined;
  const edited = useMemo(
    () => withStageFile(behind.current, place?.stage),
    [behind.current, place?.stage, isLoaded],
  );
  const paths = buffersOf(step).map(({ path }) => path);
  return (
    <main class="step">
      <div class="work" data-view={behind.current.view} inert={Boolean(over)}>
        {setup.practice ? (
          <ComplaintPane step={step} />
        ) : (
          <LessonPane place={place} text={lesson} files={paths.join("\n")} />
        )}
        <Splitter
          name="lesson-share"
          label="Width of the lesson"
          orientation="vertical"
          initial={45}
        />
        <div class="bench">
          <EditorPane here={edited} isLoaded={isLoaded} />
          <Splitter
            name="editor-share"
            label="Height of the editor"
            orientation="horizontal"
            initial={57}
          />
          {setup.practice ? <CheckPane step={step} /> : <VerdictPane step={step} place={place} />}
        </div>
      </div>
      {over && <div class="over">{over}</div>}
    </main>
  );
}

/** A page of the lesson opens the file that has its stage's TODOs. */
function withStageFile(here: StepRoute, stage: number | undefined): StepRoute {
  if (here.view !== "lesson" || !stage) return here;
  const todo = `TODO (stage ${stage})`;
  const files = buffersOf(here.step).filter(({ disk }) => disk.peek()?.text.includes(todo));
  // The copied file may still hold an earlier step's TODO with the same number.
  const file = files.find(({ path }) => !path.endsWith(`/${here.step.carriesOn}`)) ?? files[0];
  return file ? { ...here, name: file.path } : here;
}

function originOf(trace: string): [StepView, string] {
  if (/^playground(-|$)/.test(trace)) return ["playground", "the playground"];
  if (setup.practice) return ["lesson", "the complaint"];
  return /-example-\d+$/.test(trace) ? ["lesson", "the lesson"] : ["code", "your code"];
}

function SavedTrace({ step, name = "", at }: StepRoute): VNode {
  const trace = useLoaded(() => ask("readTrace", name), []);
  const [view, origin] = originOf(name);
  return (
    <div class="scrolls">
      <div class="sheet stack">
        <a class="row" href={hrefOf(step, view)}>
          <Icon name="back" /> Back to {origin}
        </a>
        <Loaded what="The trace" {...trace}>
          {(page) => <TraceView page={page} call={at} opensAtEnd={view === "playground"} />}
        </Loaded>
      </div>
    </div>
  );
}
