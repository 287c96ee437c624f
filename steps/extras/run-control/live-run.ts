import { RunContext, Runner } from "@openai/agents";
import { desk } from "./desk";
import { resolveLimits } from "./limits";
import {
  type Checkpoint,
  type ControlContext,
  MODELS,
  type RunOutcome,
  type RunRequest,
} from "./types";

/** Ends a conversation's live run, and says whether there was one. */
export function stop(conversationId: string): boolean {
  // TODO (stage 4): abort the conversation's AbortController, if it has one.
  throw new Error("TODO: abort the conversation's run in stop");
}

/** Runs the desk within its limits, and streams events. It rejects only to refuse bad limits. */
export async function runLive(request: RunRequest, checkpoint?: Checkpoint): Promise<RunOutcome> {
  // TODO (stage 1): resolve the limits, build the context, and run the desk.
  // TODO (stage 1): however it ends, give a status and the usage so far.
  // TODO (stage 4): stream the run, send its deltas to onEvent, and let stop() abort it.
  throw new Error("TODO: run the desk in runLive");
}
