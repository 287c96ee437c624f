import type { Expected, Transcript } from "./types";

/** Whether the run did what the case expects, and took no other action. */
export function actsRightly(transcript: Transcript, expected: Expected): boolean {
  // TODO (stage 2): compare the run's calls with what is expected.
  throw new Error("TODO: score the calls in actsRightly");
}

/** Whether there is a reply, which invents no number and uses the last tool's result. */
export function isGrounded(transcript: Transcript): boolean {
  // TODO (stage 3): compare the reply's numbers with those that the model was given.
  throw new Error("TODO: score the reply in isGrounded");
}
