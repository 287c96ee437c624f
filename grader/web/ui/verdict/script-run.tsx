import { signal } from "@preact/signals";
import type { VNode } from "preact";
import type { Step } from "../../../course/course.ts";
import type { ScriptRun } from "../../../services/playground/state.ts";
import { SCRIPT } from "../../../services/playground/steps.ts";
import { Button, Note, Verbatim } from "../design/parts.tsx";
import { saveUnsaved } from "../editor/step-actions.ts";
import { ask } from "../shell/connection.ts";
import { Busy } from "../shell/loaded.tsx";
import { attempt } from "../shell/messages.tsx";
import { hrefOf } from "../shell/route.ts";
import { Failure } from "./failure.tsx";

const latest = signal<ScriptRun | "running" | undefined>(undefined);

export async function runScript(step: Step): Promise<void> {
  let run: ScriptRun | undefined;
  latest.value = "running";
  await attempt(async () => {
    await saveUnsaved(step);
    run = await ask("runScript", null);
  });
  latest.value = run;
}

/** The last run of step 1's script, until it is closed. */
export function ScriptOutput({ step }: { step: Step }): VNode | null {
  const run = latest.value;
  if (!run || !SCRIPT.startsWith(`${step.id}/`)) return null;
  if (run === "running") return <Busy>Running hello-agent.ts…</Busy>;
  const close = (): void => {
    latest.value = undefined;
  };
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
