import type { IncomingMessage, ServerResponse } from "node:http";
import { admit, Refusal } from "./admit";
import { STREAM_HEADERS } from "./events";
import { logFailure } from "./failures";
import { createGracefulServer } from "./graceful-server";
import { handleSupportMessage } from "./handle-message";
import type { DeskServer, DeskServices, DoneEvent, RunEvent } from "./types";

/** The desk as an HTTP server. */
export function createDeskServer(services: DeskServices): DeskServer {
  /** Of this process only. Several servers need a lock in the database: see the go-live lab. */
  const busyConversations = new Set<string>();

  async function serve(request: IncomingMessage, response: ServerResponse): Promise<void> {
    // Listen before the first await, or a client that leaves early would go unnoticed.
    const hangUp = new AbortController();
    response.on("close", () => hangUp.abort());

    const message = await admit(request, services);
    const { conversationId } = message;
    const session = services.openSession(conversationId);
    if (!server.listening) throw new Refusal(503, "The server is shutting down. Try again.");
    if (busyConversations.has(conversationId)) {
      throw new Refusal(409, "The last message is still being answered.");
    }

    function send(event: RunEvent | DoneEvent): void {
      // JSON has no raw line breaks, so no text can end its event early.
      response.write(`data: ${JSON.stringify(event)}\n\n`);
    }

    busyConversations.add(conversationId);
    try {
      response.writeHead(200, STREAM_HEADERS).flushHeaders();
      const { status, reply } = await handleSupportMessage({
        ...message,
        db: services.db,
        session,
        signal: hangUp.signal,
        onEvent: send,
      });
      send({ type: "done", status, reply });
      response.end();
    } finally {
      busyConversations.delete(conversationId);
    }
  }

  const { server, shutdown } = createGracefulServer((request, response) =>
    serve(request, response).catch((error) => refuse(response, error)),
  );
  return { server, shutdown };
}

function refuse(response: ServerResponse, error: unknown): void {
  if (!(error instanceof Refusal)) logFailure(error);
  const { status, message, headers } =
    error instanceof Refusal ? error : new Refusal(503, "The support desk is unavailable.");
  response.writeHead(status, { "content-type": "application/json", ...headers });
  response.end(JSON.stringify({ error: message }));
}
