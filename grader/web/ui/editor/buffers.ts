// Every file that the page has seen. A buffer outlives its view, so leaving a step loses nothing.
import { batch, effect, signal, untracked } from "@preact/signals";
import { currentCourse, folderOf, type Step, stepOfPath } from "../../../course/course.ts";
import { ask, link } from "../shell/connection.ts";
import { attempt } from "../shell/messages.tsx";
import { setup } from "../shell/setup.ts";
import { isAnyDraftAtRisk, sendDrafts, strayDrafts } from "./drafts.ts";
import { FileBuffer } from "./file-buffer.ts";

const buffers = signal<FileBuffer[]>([]);
let recovery: Promise<void> | undefined;
let saving: Promise<void> = Promise.resolve();

/** A step's files: those of its contract, its other code, the rest, and those that lie in no step. */
export function buffersOf(step: Step): FileBuffer[] {
  const contract = Object.keys(step.files).map((name) => `${folderOf(step)}/${name}`);
  const rank = ({ path }: FileBuffer): number =>
    contract.includes(path)
      ? contract.indexOf(path)
      : contract.length + 2 * Number(stepOfPath(path) !== step) + Number(!/\.m?[jt]s$/.test(path));
  return buffers.value
    .filter(({ path, disk, isUnsaved }) => isShownIn(step, path) && (disk.value || isUnsaved.value))
    .sort((a, b) => rank(a) - rank(b));
}

export function unsavedBuffers(): FileBuffer[] {
  return buffers.value.filter(({ isUnsaved }) => isUnsaved.value);
}

/** Reads a step's files, and gives its lesson. */
export async function loadStep(step: Step): Promise<string> {
  await recovery;
  const { lesson, files } = await ask("readStep", step.id);
  batch(() => {
    for (const { path } of files) bufferAt(path);
    for (const buffer of buffers.value.filter(({ path }) => isShownIn(step, path))) {
      buffer.onDisk(files.find(({ path }) => path === buffer.path));
    }
  });
  return lesson;
}

/** Saves a step's files, after any save that is under way. With nothing to save, it grades again. */
export function saveStep(step: Step): Promise<void> {
  const save = async (): Promise<void> => {
    const unsaved = buffersOf(step).filter(({ isUnsaved }) => isUnsaved.value);
    if (unsaved.length === 0) await ask("open", { step: step.id, again: true });
    await Promise.all(unsaved.map((buffer) => buffer.save(step)));
  };
  return inTurn(save);
}

/** Saves this step and the earlier ones, whose files Start copies. */
export function saveUpTo(step: Step): Promise<void> {
  const { steps } = currentCourse();
  const isDue = ({ path }: FileBuffer): boolean =>
    steps.indexOf(stepOfPath(path) ?? step) <= steps.indexOf(step);
  return inTurn(async () => {
    await Promise.all(
      unsavedBuffers()
        .filter(isDue)
        .map((buffer) => buffer.save(step)),
    );
  });
}

function inTurn(save: () => Promise<void>): Promise<void> {
  saving = saving.then(save, save);
  return saving;
}

/** Takes over the drafts of closed pages, and keeps this page's own safe. */
export function guardDrafts(): void {
  const recover = async (): Promise<void> => {
    for (const draft of await strayDrafts()) bufferAt(draft.path).adopt(draft);
  };
  effect(() => {
    if (link.value !== "open") return;
    untracked(() => {
      for (const buffer of buffers.value) buffer.resend();
      void sendDrafts();
      recovery ??= attempt(recover);
    });
  });
  addEventListener("beforeunload", (event) => isAnyDraftAtRisk() && event.preventDefault());
}

function isShownIn(step: Step, path: string): boolean {
  return Boolean(setup.practice) || (stepOfPath(path) ?? step) === step;
}

function bufferAt(path: string): FileBuffer {
  const known = buffers.value.find((buffer) => buffer.path === path);
  const buffer = known ?? new FileBuffer(path);
  if (!known) buffers.value = [...buffers.value, buffer];
  return buffer;
}
