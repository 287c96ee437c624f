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
  throw new Error("TODO: abort the conversation's run in stop");
}

/** Runs the desk within its limits, and streams events. It rejects only to refuse bad limits. */
export async function runLive(request: RunRequest, checkpoint?: Checkpoint): Promise<RunOutcome> {
  // TODO: resolve the limits, build the context, and stream a run of the desk.
  // TODO: however it ends, give a status and the usage so far.
  throw new Error("TODO: run the desk in runLive");
}
