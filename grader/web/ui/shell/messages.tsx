// What the page says and asks outside any one view.
import { effect, signal } from "@preact/signals";
import type { VNode } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { Button, withCode } from "../design/parts.tsx";
import { link, OFFLINE } from "./connection.ts";

const SHOWN_MS = 12_000;

interface Toast {
  text: string;
  isError?: boolean;
  action?: { label: string; run(): unknown };
}

interface Request {
  title: string;
  text: string;
  /** The label of the button that agrees. */
  agree: string;
  /** The label of a text field, when something must be typed. */
  field?: string;
}

const toast = signal<Toast | undefined>(undefined);
const request = signal<(Request & { settle(answer?: string): void }) | undefined>(undefined);

effect(() => {
  if (link.value === "open" && toast.value?.text === OFFLINE) toast.value = undefined;
});

export function say(text: string, action?: Toast["action"]): void {
  toast.value = { text, action };
}

export function reasonOf(error: unknown): string {
  return String((error as { message?: unknown } | null)?.message ?? error);
}

/** Does something that the learner asked for, and tells them if it fails. */
export async function attempt(work: () => Promise<unknown>): Promise<void> {
  try {
    await work();
  } catch (error) {
    toast.value = { text: reasonOf(error), isError: true };
  }
}

/** Undefined when the learner says no. Otherwise what they typed, if anything. */
export function askLearner(question: Request): Promise<string | undefined> {
  return new Promise((settle) => {
    request.value = { ...question, settle };
  });
}

export function Toasts(): VNode {
  const shown = toast.value;
  const hide = (): void => {
    toast.value = undefined;
  };
  // Hidden first, so that a double click acts once.
  const act = (): void => {
    const action = toast.value?.action;
    hide();
    action?.run();
  };
  useEffect(() => {
    const timer = shown && !shown.isError ? setTimeout(hide, SHOWN_MS) : undefined;
    return () => clearTimeout(timer);
  }, [shown]);
  return (
    <div role="status">
      {shown && (
        <div class="card toast" data-tone={shown.isError ? "bad" : "accent"}>
          <p class="lines">{withCode(shown.text)}</p>
          {shown.action && <Button onClick={act}>{shown.action.label}</Button>}
          <Button look="plain" icon="close" title="Dismiss" onClick={hide} />
        </div>
      )}
    </div>
  );
}

export function Dialog(): VNode | null {
  const asked = request.value;
  const dialog = useRef<HTMLDialogElement>(null);
  useEffect(() => dialog.current?.showModal(), [asked]);
  if (!asked) return null;
  const onClose = (): void => {
    const typed = dialog.current?.querySelector("input")?.value ?? "";
    asked.settle(dialog.current?.returnValue === "yes" ? typed : undefined);
    request.value = undefined;
  };
  const onSubmit = (event: Event): void => {
    event.preventDefault();
    dialog.current?.close("yes");
  };
  return (
    <dialog ref={dialog} class="card" aria-labelledby="dialog-title" onClose={onClose}>
      <form class="stack" onSubmit={onSubmit}>
        <h2 id="dialog-title">{asked.title}</h2>
        <p class="lines quiet">{asked.text}</p>
        {asked.field && (
          <input required aria-label={asked.field} placeholder={asked.field} spellcheck={false} />
        )}
        <div class="row">
          <Button onClick={() => dialog.current?.close()}>Cancel</Button>
          <Button look="primary">{asked.agree}</Button>
        </div>
      </form>
    </dialog>
  );
}
