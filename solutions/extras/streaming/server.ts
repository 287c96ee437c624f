import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import { finished } from "node:stream/promises";
import { admit, Refusal } from "./admit";
import { logFailure } from "./failures";
import { handleSupportMessage } from "./handle-message";
import type { DeskServer, DeskServices, DoneEvent, RunEvent } from "./types";

export const STREAM_HEADERS = {
  "content-type": "text/event-stream",
  "cache-control": "no-store",
  // Or nginx would collect the events and send them in one piece.
  "x-accel-buffering": "no",
};

/** The desk as an HTTP server. */
export function createDeskServer(services: DeskServices): DeskServer {
  const underWay = new Set<Promise<unknown>>();
  const requests = new Set<IncomingMessage>();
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

  const server = createServer((request, response) => {
    const served = serve(request, response).catch((error) => refuse(response, error));
    // A run can outlive its connection, and a response's last bytes can outlive its run.
    const work = Promise.allSettled([served, finished(response)]);
    underWay.add(work);
    requests.add(request);
    void work.then(() => {
      underWay.delete(work);
      requests.delete(request);
    });
  });

  async function shutdown(): Promise<void> {
    const closed = new Promise((resolve) => server.close(resolve));
    // A body that is still on its way has no run yet, and may never arrive.
    for (const request of requests) if (!request.complete) request.destroy();
    await Promise.all(underWay);
    server.closeAllConnections();
    await closed;
  }

  return { server, shutdown };
}

function refuse(response: ServerResponse, error: unknown): void {
  if (!(error instanceof Refusal)) logFailure(error);
  const { status, message } =
    error instanceof Refusal ? error : new Refusal(503, "The support desk is unavailable.");
  if (status === 401) response.setHeader("www-authenticate", "Bearer");
  response.writeHead(status, { "content-type": "application/json" });
  response.end(JSON.stringify({ error: message }));
}
