import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import { finished } from "node:stream/promises";
import type { DeskServer } from "./types";

/** A server whose shutdown waits for the promise that `serve` gives for each request. */
export function createGracefulServer(
  serve: (request: IncomingMessage, response: ServerResponse) => Promise<void>,
): DeskServer {
  const underWay = new Map<IncomingMessage, Promise<unknown>>();

  const server = createServer((request, response) => {
    // A run can outlive its connection, and a response's last bytes can outlive its run.
    const work = Promise.allSettled([serve(request, response), finished(response)]);
    underWay.set(request, work);
    void work.then(() => underWay.delete(request));
  });

  async function shutdown(): Promise<void> {
    const closed = new Promise((resolve) => server.close(resolve));
    // A body that is still on its way has no run yet, and may never arrive.
    for (const request of underWay.keys()) if (!request.complete) request.destroy();
    await Promise.all(underWay.values());
    server.closeAllConnections();
    await closed;
  }

  return { server, shutdown };
}
