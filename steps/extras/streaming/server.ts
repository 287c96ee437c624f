import { createServer } from "node:http";
import { handleSupportMessage } from "./handle-message";
import type { DeskServer, DeskServices } from "./types";

/** The desk as an HTTP server. */
export function createDeskServer(services: DeskServices): DeskServer {
  // TODO (stage 2): serve POST /conversations/ID/messages as server-sent events.
  // TODO (stage 3): refuse a bad request with a status, before the first byte.
  // TODO (stage 4): stop the run when the client hangs up. Allow a conversation one run at a time.
  // TODO (stage 5): shut down without cutting a run short.
  throw new Error("TODO: serve the desk in createDeskServer");
}
