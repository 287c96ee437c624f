import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";

/** What a model's server replied, byte for byte. The tests play these back. */
export interface ServerExchange {
  path: string;
  status: number;
  contentType: string;
  body: string;
}

/** Stands on loopback in front of a server, and keeps its replies. */
export async function startRecordingProxy(
  target: string,
): Promise<{ url: string; exchanges: ServerExchange[]; close(): void }> {
  const { origin, pathname } = new URL(target);
  const exchanges: ServerExchange[] = [];
  const server = createServer(async (request, response) => {
    const { method, url: path = "" } = request;
    const hangUp = new AbortController();
    response.once("close", () => hangUp.abort());
    try {
      const reply = await fetch(origin + path, {
        method,
        headers: { "content-type": "application/json" },
        body: (await text(request)) || undefined,
        signal: hangUp.signal,
      });
      const { status } = reply;
      const contentType = reply.headers.get("content-type") ?? "";
      const body = await reply.text();
      exchanges.push({ path, status, contentType, body });
      response.writeHead(status, { "content-type": contentType }).end(body);
    } catch {
      response.destroy();
    }
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}${pathname}`;
  return { url, exchanges, close: () => server.close().closeAllConnections() };
}
