// `lab drill`, in the terminal.
import { selectStep } from "../../course/select-steps.ts";
import { UsageError } from "../../errors.ts";
import { indent } from "../../report/text.ts";
import type { Grader } from "../../runner/grader.ts";
import { readDrills } from "../../teach/drills/catalogue.ts";
import type { Progress } from "../progress/progress.ts";
import { inForeground } from "../progress/with-progress.ts";
import { type DrillPractice, listDrills, NO_DRILLS, openDrill } from "./drills.ts";
import { renderAnswer, renderDrillList, renderHints } from "./practice-text.ts";
import { type WorkFlags, workOn } from "./work-on.ts";

const LIST_VERSION = 1;

export interface DrillFlags extends WorkFlags {
  hint?: boolean;
  answer?: boolean;
}

export async function renderDrills(
  progress: Progress,
  asJson = false,
  stepName?: string,
): Promise<string> {
  const step = stepName === undefined ? undefined : selectStep(stepName);
  const all = listDrills(await progress.standings());
  const drills = all.filter((drill) => !step || drill.step === step.id);
  if (asJson) return JSON.stringify({ version: LIST_VERSION, drills }, null, 2);
  if (all.length === 0) return indent(0, NO_DRILLS);
  if (drills.length === 0) throw new UsageError(`There are no drills for ${step?.id}.`);
  return renderDrillList(drills);
}

/** A step that may pass, but has not been graded as it is now, is graded first. */
export async function chooseDrill(name: string, progress: Progress): Promise<DrillPractice> {
  const { id, stepId } = readDrills().find((drill) => drill.id === name.toLowerCase()) ?? {};
  const standings = await progress.standings();
  const isLocked = listDrills(standings).some(
    (drill) => drill.id === id && drill.status === "locked",
  );
  const unsure = standings.find(
    ({ step, state }) => step.id === stepId && /stale|ungraded/.test(state),
  );
  if (isLocked && unsure) await progress.grade({ steps: [unsure.step], ...inForeground() });
  return openDrill(name, await progress.standings());
}

export async function runDrill(
  drill: DrillPractice,
  grader: Grader,
  flags: DrillFlags,
): Promise<string> {
  const command = `pnpm lab drill ${drill.about.id}`;
  drill.open();
  if (flags.answer) drill.showAnswer();
  if (flags.hint) drill.takeHint();
  const coaching = drill.coaching();
  if (flags.answer || (flags.hint && coaching.answer)) return renderAnswer(coaching);
  if (flags.hint) {
    const last = `That is the last hint. From now on, --check explains what fails. For the answer: ${command} --answer`;
    return renderHints(coaching) + (coaching.hintsLeft > 0 ? "" : `\n\n${indent(0, last)}`);
  }
  return workOn(drill, grader, flags, { command, more: [["--hint", "take a hint"]] });
}
