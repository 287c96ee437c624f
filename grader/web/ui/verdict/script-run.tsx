import type { VNode } from "preact";
import { useEffect } from "preact/hooks";
import type { Step } from "../../../course/course.ts";
import { SCRIPT } from "../../../services/playground/steps.ts";
import { Button, Note, Verbatim } from "../design/parts.tsx";
import { buffersOf } from "../editor/buffers.ts";
import { scriptRun } from "../editor/run-script.ts";
import { Busy } from "../shell/loaded.tsx";
import { hrefOf } from "../shell/route.ts";
import { Failure } from "./failure.tsx";

/** The last run of step 1's script, until it is closed or the saved code changes. */
export function ScriptOutput({ step }: { step: Step }): VNode | null {
  const run = scriptRun.value;
  const saved = buffersOf(step)
    .map(({ disk }) => disk.value?.text)
    .join();
  useEffect(() => {
    if (scriptRun.value !== "running") close();
  }, [saved]);
  if (!run || !SCRIPT.startsWith(`${step.id}/`)) return null;
  if (run === "running") return <Busy>Running hello-agent.ts…</Busy>;
  return (
    <section class="stack block" aria-label="The script's output">
      <div class="row">
        <b>hello-agent.ts {run.failure ? "failed" : "printed"}</b>
        {run.trace && <a href={hrefOf(step, "trace", run.trace)}>See what the model was sent</a>}
        <span class="push" />
        <Button look="plain" icon="close" title="Close the output" onClick={close} />
      </div>
      {run.failure ? (
        <Failure step={step} check={run.failure} />
      ) : (
        <Verbatim>{run.output || "(nothing)"}</Verbatim>
      )}
      {run.warnings.map((warning) => (
        <Note key={warning} tone="fair">
          {warning}
        </Note>
      ))}
    </section>
  );
}

function close(): void {
  scriptRun.value = undefined;
}
