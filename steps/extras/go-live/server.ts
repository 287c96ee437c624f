import type { DeskServer } from "../streaming/types";
import type { LiveServices } from "./types";

/** One copy of the desk. It keeps nothing in memory that another copy would need. */
export function createLiveServer(services: LiveServices): DeskServer {
  // TODO (stage 1): start from your streaming lab, and filter the links out of the stream.
  // TODO (stage 2): limit the time, retry the model's requests, and escalate with a ticket.
  // TODO (stage 3): make a refund wait for the customer's decision.
  // TODO (stage 4): keep one run at a time, and each customer's quota, in Postgres.
  // TODO (stage 5): serve the history and /health, and shut down past a stalled upload.
  // TODO (stage 6): log one line for each message, with none of its text.
  throw new Error("TODO: assemble the desk in createLiveServer");
}
