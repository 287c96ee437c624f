// What the learner can do to a step's files, besides typing.
import { labelOf, type Step } from "../../../course/course.ts";
import { ask } from "../shell/connection.ts";
import { askLearner, attempt, say } from "../shell/messages.tsx";
import { go, hrefOf, hrefOfFile } from "../shell/route.ts";
import { buffersOf, loadStep, saveStep, saveUpTo } from "./buffers.ts";

export function addFile(step: Step): Promise<void> {
  return attempt(async () => {
    const text = "It is made in this step's folder. Import it with a relative path.";
    const name = await askLearner({
      title: "Add a file",
      text,
      field: "Name, such as helpers.ts",
      agree: "Add",
    });
    if (name === undefined) return;
    const path = await ask("addFile", { step: step.id, name });
    await loadStep(step);
    go(hrefOfFile(step, path));
  });
}

export function removeFile(step: Step, path: string): Promise<void> {
  return attempt(async () => {
    const question = {
      title: "Delete this file?",
      text: `A copy of ${path} is kept.`,
      agree: "Delete",
    };
    if ((await askLearner(question)) === undefined) return;
    await saveUnsaved(step);
    say(`A copy is kept in ${await ask("removeFile", path)}`);
    go(hrefOf(step, "code"));
  });
}

export function start(step: Step): Promise<void> {
  return attempt(async () => {
    await saveUpTo(step);
    for (let agreed = 0; ; agreed++) {
      const { said, question } = await ask("start", { step: step.id, agreed });
      if (!question) return say(said);
      if ((await askLearner({ ...question, text: said })) === undefined) return;
    }
  });
}

export function reset(step: Step): Promise<void> {
  return attempt(async () => {
    const text =
      "Its files go back to the stubs. Your work is backed up first, and Undo brings it back.";
    if (
      (await askLearner({
        title: `Reset ${labelOf(step).toLowerCase()}?`,
        text,
        agree: "Reset",
      })) === undefined
    )
      return;
    await saveUnsaved(step);
    say(await ask("reset", step.id), { label: "Undo", run: () => restore(step) });
  });
}

export async function undo(step: Step): Promise<void> {
  const answer = await askLearner({
    title: `Restore a backup of ${labelOf(step).toLowerCase()}?`,
    text: "This replaces all of its files with the previous backup. What you have now is backed up first. To undo typing, use Ctrl+Z in the editor.",
    agree: "Restore",
  });
  if (answer !== undefined) await restore(step);
}

function restore(step: Step): Promise<void> {
  return attempt(async () => {
    await saveUnsaved(step);
    say(await ask("undo", step.id));
  });
}

/** So that a backup holds what is on the screen. */
export async function saveUnsaved(step: Step): Promise<void> {
  if (buffersOf(step).some(({ isUnsaved }) => isUnsaved.value)) await saveStep(step);
}
