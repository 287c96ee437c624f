import type { IncomingMessage, ServerResponse } from "node:http";
import { logIn, Refusal, requireOwner } from "../streaming/admit";
import { createGracefulServer } from "../streaming/graceful-server";
import type { DeskServer } from "../streaming/types";
import { decide } from "./confirmations";
import { describeError } from "./describe-error";
import { readHistory } from "./history";
import { withLease } from "./lease";
import { streamReply } from "./stream-reply";
import type { Decision, LiveServices } from "./types";

const SEND = /^POST \/conversations\/[\w-]+\/messages$/;
const HISTORY = /^GET \/conversations\/([\w-]+)\/messages$/;
const DECIDE = /^POST \/conversations\/([\w-]+)\/confirmations\/([\w-]+)\/(approve|reject)$/;

/** One copy of the desk. It keeps nothing in memory that another copy would need. */
export function createLiveServer(services: LiveServices): DeskServer {
  const desk = createGracefulServer(async (request, response) => {
    try {
      if (!desk.server.listening) throw new Refusal(503, "The server is shutting down. Try again.");
      const route = `${request.method} ${request.url?.split("?")[0]}`;
      if (SEND.test(route)) await streamReply(request, response, services);
      else sendJson(response, 200, await answerRoute(route, request, services));
    } catch (error) {
      refuse(response, error, services);
    }
  });
  return desk;
}

/** The routes that answer with one piece of JSON. */
async function answerRoute(
  route: string,
  request: IncomingMessage,
  services: LiveServices,
): Promise<object> {
  if (route === "GET /health") {
    // The model is not asked. Its outage would take every copy out of service at once.
    await services.pool.query("SELECT 1");
    return { status: "ok" };
  }

  const [, conversationId, id, decision] = HISTORY.exec(route) ?? DECIDE.exec(route) ?? [];
  if (!conversationId) throw new Refusal(404, "There is no such route.");
  const login = await logIn(request, services);
  await requireOwner(conversationId, login, services);
  if (!id) return readHistory(conversationId, services);

  const choice = { ...login, conversationId, id, decision: decision as Decision };
  // A decision writes to the session, so it takes turns with the runs.
  return { reply: await withLease(conversationId, services, () => decide(choice, services)) };
}

function refuse(response: ServerResponse, error: unknown, { log }: LiveServices): void {
  if (!(error instanceof Refusal)) log({ event: "error", error: describeError(error) });
  const { status, message, headers } =
    error instanceof Refusal ? error : new Refusal(503, "The support desk is unavailable.");
  if (response.headersSent) response.destroy();
  else sendJson(response, status, { error: message }, headers);
}

function sendJson(response: ServerResponse, status: number, body: object, headers = {}): void {
  response
    .writeHead(status, {
      "content-type": "application/json",
      "cache-control": "no-store",
      ...headers,
    })
    .end(JSON.stringify(body));
}
