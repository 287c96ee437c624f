import type { IncomingMessage, ServerResponse } from "node:http";
import { admit } from "../streaming/admit";
import { STREAM_HEADERS } from "../streaming/events";
import { answer } from "./answer";
import { withLease } from "./lease";
import { spendQuota } from "./quota";
import type { LiveEvent, LiveServices } from "./types";

/** Answers a message with server-sent events. Every refusal is thrown before the first byte. */
export async function streamReply(
  request: IncomingMessage,
  response: ServerResponse,
  services: LiveServices,
): Promise<void> {
  const startedAt = Date.now();
  const hangUp = new AbortController();
  response.on("close", () => hangUp.abort());

  function send(event: LiveEvent): void {
    response.write(`data: ${JSON.stringify(event)}\n\n`);
  }

  const message = await admit(request, services);
  const { conversationId, customerId } = message;
  const session = services.openSession(conversationId);
  const outcome = await withLease(conversationId, services, async (leaseLost) => {
    // Inside the lease, so that a message which gets a 409 costs the customer nothing.
    await spendQuota(customerId, services);
    response.writeHead(200, STREAM_HEADERS).flushHeaders();
    const signal = AbortSignal.any([hangUp.signal, leaseLost]);
    return answer({ ...message, session, signal, send }, services);
  });

  const { status, reply, tokens } = outcome;
  const durationMs = Date.now() - startedAt;
  services.log({ event: "message", conversationId, customerId, status, durationMs, tokens });
  // The lease is free by now, so the client can write again as soon as it sees this.
  send({ type: "done", status, reply });
  response.end();
}
