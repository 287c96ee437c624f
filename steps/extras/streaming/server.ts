import { createServer } from "node:http";
import { handleSupportMessage } from "./handle-message";
import type { DeskServer, DeskServices } from "./types";

/** The desk as an HTTP server. */
export function createDeskServer(services: DeskServices): DeskServer {
  // TODO: serve POST /conversations/ID/messages. Refuse what must be refused, then stream events.
  // TODO: stop the run when the client hangs up, and allow one run at a time in a conversation.
  // TODO: shut down without cutting a run short.
  throw new Error("TODO: serve the desk in createDeskServer");
}
