import { SERVER_FAULT } from "../../fixtures/openai/faults.ts";
import type { ModelNote } from "../../fixtures/openai/model.ts";
import type { ModelCall } from "../../fixtures/openai/request-log.ts";
import type { Recording } from "./recording.ts";

const TOO_SLOW =
  "A request was given up while the model was still at work. If a timeout in your code did that, " +
  "the model is too slow for it: raise the timeout, or use a faster model.";

/** The notes on a run's calls, and one on any call that the run did not wait for. */
export function notesOnRun({ calls, spans }: Recording): string[] {
  const isUnanswered = calls.some(({ outcome }) => outcome === "pending" || outcome === "aborted");
  // A guardrail that runs in parallel is meant to leave a call behind.
  const isTripped = spans.some(({ span_data }) => span_data.triggered);
  const wasTooSlow = isUnanswered && !(isTripped && calls.length <= 2);
  return [...(wasTooSlow ? [TOO_SLOW] : []), ...notesOn(calls).map(({ text }) => text)];
}

/** What a real model or its server did wrong in these calls, each once. */
export function notesOn(calls: ModelCall[]): ModelNote[] {
  const notes = calls.flatMap(({ decision, refusal }) =>
    refusal?.code === SERVER_FAULT
      ? { text: refusal.message, isFault: true }
      : (decision?.notes ?? []),
  );
  return [...new Map(notes.map((note) => [note.text, note])).values()];
}
