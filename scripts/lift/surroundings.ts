// The servers around a lifted desk: the model, a load balancer, and a host that only listens.
import { once } from "node:events";
import { createServer, type RequestListener, request } from "node:http";
import type { AddressInfo } from "node:net";
import { AcmeApi } from "../../fixtures/acme/acme-api.ts";
import { FakeStatusPage } from "../../fixtures/acme/fake-status-page.ts";
import { readProductDocs } from "../../fixtures/acme/product-docs.ts";
import { withStatusPage } from "../../fixtures/acme/with-status-page.ts";
import { startServer } from "../../fixtures/openai/http/server.ts";
import type { Turn } from "../../fixtures/openai/turn.ts";

export interface CuedModel {
  origin: string;
  /** Billing answers a message that holds this text with this turn. */
  cueBilling(when: string, turn: Turn): void;
}

/** What `lab serve` serves, in this process, so that a reply can be held. */
export async function startModel(): Promise<CuedModel> {
  const api = new AcmeApi();
  api.addVectorStore(readProductDocs(), "vs_acme_docs");
  const responder = withStatusPage(api, new FakeStatusPage(1));
  const { origin } = await startServer(responder, { keepsProcessAlive: false });
  return {
    origin,
    cueBilling: (when, turn) =>
      api.cue({ when, agent: { tool: "list_invoices" }, turns: () => turn }),
  };
}

/** Keeps each request's path and body. */
export async function startListener(): Promise<{ origin: string; heard: string[] }> {
  const heard: string[] = [];
  const origin = await listen(async (incoming, outgoing) => {
    heard.push(`${incoming.url} ${Buffer.concat(await incoming.toArray())}`);
    outgoing.end("{}");
  });
  return { origin, heard };
}

/** Takes the copies in turn, dead or alive, so the page must cope. `last` had the latest message. */
export async function startBalancer(
  copies: { origin: string }[],
): Promise<{ origin: string; last(): number }> {
  let turn = 0;
  let last = 0;
  const origin = await listen((incoming, outgoing) => {
    const { method, headers, url } = incoming;
    // Three in a row, or a client that alternates two requests could meet the dead copy for ever.
    const index = Math.floor(turn++ / 3) % copies.length;
    if (method === "POST") last = index;
    const passed = request(`${copies[index]?.origin}${url}`, { method, headers, agent: false });
    passed.on("error", () =>
      outgoing.headersSent ? outgoing.destroy() : outgoing.writeHead(502).end(),
    );
    passed.on("response", (reply) => {
      outgoing.writeHead(reply.statusCode ?? 502, reply.headers).flushHeaders();
      reply.on("error", () => outgoing.destroy()).pipe(outgoing);
    });
    outgoing.on("close", () => passed.destroy());
    incoming.pipe(passed);
  });
  return { origin, last: () => last };
}

async function listen(listener: RequestListener): Promise<string> {
  const server = createServer(listener).unref();
  await once(server.listen(0, "127.0.0.1"), "listening");
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
}
