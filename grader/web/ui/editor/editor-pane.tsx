import type { VNode } from "preact";
import { useEffect, useMemo, useRef } from "preact/hooks";
import type { Step } from "../../../course/course.ts";
import { SCRIPT } from "../../../services/playground/steps.ts";
import { Button, Empty } from "../design/parts.tsx";
import { ask } from "../shell/connection.ts";
import { Busy } from "../shell/loaded.tsx";
import { attempt } from "../shell/messages.tsx";
import type { StepRoute } from "../shell/route.ts";
import { setup } from "../shell/setup.ts";
import { failedLinesIn, verdictOn } from "../shell/verdicts.ts";
import { buffersOf, saveStep } from "./buffers.ts";
import { CodeEditor, cursorLine } from "./code-editor.tsx";
import { Conflict } from "./conflict.tsx";
import type { FileBuffer } from "./file-buffer.ts";
import { FileTabs, nameIn } from "./file-tabs.tsx";
import { runScript } from "./run-script.ts";
import { removeFile } from "./step-actions.ts";

export const SAVE_KEYS = navigator.platform.startsWith("Mac") ? "⌘S" : "Ctrl+S";

export function EditorPane({ here, isLoaded }: { here: StepRoute; isLoaded: boolean }): VNode {
  const { step } = here;
  const buffers = isLoaded ? buffersOf(step) : [];
  // An address with no file keeps the one that is open.
  const lastPath = useRef<string>(undefined);
  const named = buffers.find(({ path }) => path === here.name);
  const buffer =
    named ??
    buffers.find(({ path }) => path === lastPath.current) ??
    buffers.find(({ isUnsaved }) => isUnsaved.value) ??
    buffers[0];
  lastPath.current = buffer?.path;
  useSaveKey(step);
  return (
    <section class="editor" aria-label="Code">
      <div class="bar">
        <FileTabs step={step} buffers={buffers} open={buffer} />
        {buffer && (
          <Tools
            step={step}
            path={buffer.path}
            isUnsaved={buffers.some(({ isUnsaved }) => isUnsaved.value)}
          />
        )}
      </div>
      {buffer && (
        <OpenFile
          key={buffer.path}
          step={step}
          buffer={buffer}
          goTo={named && here.view !== "lesson" ? here : undefined}
        />
      )}
      {!isLoaded && <Busy>Loading the files…</Busy>}
      {isLoaded && !buffer && (
        <Empty title="This step has no files">Reset, below, brings its stubs back.</Empty>
      )}
    </section>
  );
}

function Tools({ step, path, isUnsaved }: { step: Step; path: string; isUnsaved: boolean }): VNode {
  const openOutside = (): Promise<void> =>
    attempt(() => ask("openOutside", { path, line: cursorLine() }));
  return (
    <div class="row tools">
      {!(nameIn(step, path) in step.files) && !setup.practice && (
        <Button
          look="plain"
          icon="trash"
          title="Delete this file"
          onClick={() => removeFile(step, path)}
        />
      )}
      <Button
        look="plain"
        icon="outside"
        title="Open this line in your own editor"
        onClick={openOutside}
      />
      {path === SCRIPT && (
        <Button icon="play" onClick={() => runScript(step)}>
          Run
        </Button>
      )}
      <Button
        look={isUnsaved ? "primary" : undefined}
        title={`${setup.practice ? "Save" : "Save and check"} (${SAVE_KEYS})`}
        onClick={() => attempt(() => saveStep(step))}
      >
        Save
      </Button>
    </div>
  );
}

function OpenFile({
  step,
  buffer,
  goTo,
}: {
  step: Step;
  buffer: FileBuffer;
  goTo?: StepRoute;
}): VNode {
  const state = verdictOn(step);
  const failures = useMemo(
    () => failedLinesIn(state, buffer.path),
    [state?.report, state?.stage, state?.isUntried],
  );
  const target = useMemo(() => goTo, [goTo?.at, goTo?.name, goTo?.visit]);
  const [rival, problem] = [buffer.rival.value, buffer.disk.value?.problem];
  if (problem) return <Empty title="This file cannot be edited here">{problem}</Empty>;
  if (rival) return <Conflict step={step} buffer={buffer} rival={rival} />;
  return <CodeEditor buffer={buffer} failures={failures} goTo={target} />;
}

function useSaveKey(step: Step): void {
  useEffect(() => {
    const onKey = (event: KeyboardEvent): void => {
      if (!(event.ctrlKey || event.metaKey) || event.altKey) return;
      // A layout without Latin letters, such as Russian, has the shortcut at the usual place.
      const isS = /^[ -~]$/.test(event.key) ? /s/i.test(event.key) : event.code === "KeyS";
      if (!isS) return;
      event.preventDefault();
      void attempt(() => saveStep(step));
    };
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  }, []);
}
