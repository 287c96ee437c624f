import { SERVER_FAULT } from "../../fixtures/openai/faults.ts";
import type { ModelNote } from "../../fixtures/openai/model.ts";
import type { ModelCall } from "../../fixtures/openai/request-log.ts";

/** What a real model or its server did wrong in these calls, each once. */
export function notesOn(calls: ModelCall[]): ModelNote[] {
  const notes = calls.flatMap(({ decision, refusal }) =>
    refusal?.code === SERVER_FAULT
      ? { text: refusal.message, isFault: true }
      : (decision?.notes ?? []),
  );
  return [...new Map(notes.map((note) => [note.text, note])).values()];
}
