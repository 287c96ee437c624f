import { signal } from "@preact/signals";
import type { Step } from "../../../course/course.ts";
import type { ScriptRun } from "../../../services/playground/state.ts";
import { ask } from "../shell/connection.ts";
import { attempt } from "../shell/messages.tsx";
import { saveUnsaved } from "./step-actions.ts";

export const scriptRun = signal<ScriptRun | "running" | undefined>(undefined);

export async function runScript(step: Step): Promise<void> {
  let run: ScriptRun | undefined;
  scriptRun.value = "running";
  await attempt(async () => {
    await saveUnsaved(step);
    run = await ask("runScript", null);
  });
  scriptRun.value = run;
}
