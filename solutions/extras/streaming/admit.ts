import type { IncomingMessage } from "node:http";
import { z } from "zod";
import type { DeskServices, Login } from "./types";

const ROUTE = /^\/conversations\/([\w-]+)\/messages(\?|$)/;
const MAX_BODY_BYTES = 64 * 1024;

const Body = z.object({ text: z.string().trim().min(1) });

/** An answer other than a stream. Its message is ours, so the client may see it. */
export class Refusal extends Error {
  constructor(
    readonly status: number,
    message: string,
    readonly headers: Record<string, string> = {},
  ) {
    super(message);
  }
}

export interface Admitted extends Login {
  conversationId: string;
  text: string;
}

/** Everything that can refuse a request, since the status cannot change once the stream starts. */
export async function admit(request: IncomingMessage, services: DeskServices): Promise<Admitted> {
  const conversationId = ROUTE.exec(request.url ?? "")?.[1];
  if (request.method !== "POST" || !conversationId) {
    throw new Refusal(404, "The only route is POST /conversations/ID/messages.");
  }

  const login = await logIn(request, services);
  const text = await readText(request);
  await requireOwner(conversationId, login, services);
  return { customerId: login.customerId, plan: login.plan, conversationId, text };
}

export async function logIn(request: IncomingMessage, services: DeskServices): Promise<Login> {
  const token = /^Bearer +(\S+)$/i.exec(request.headers.authorization ?? "")?.[1];
  const login = token && (await services.authenticate(token));
  if (!login)
    throw new Refusal(401, "Send a valid bearer token.", { "www-authenticate": "Bearer" });
  return login;
}

export async function requireOwner(
  conversationId: string,
  login: Login,
  services: DeskServices,
): Promise<void> {
  const owner = await services.claimConversation(conversationId, login.customerId);
  if (owner !== login.customerId) throw new Refusal(403, "This conversation is not yours.");
}

async function readText(request: IncomingMessage): Promise<string> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of request) {
    size += chunk.length;
    if (size > MAX_BODY_BYTES) throw new Refusal(413, "The body is larger than 64 KiB.");
    chunks.push(chunk);
  }
  try {
    // Decoded whole, because a chunk can end in the middle of a character.
    return Body.parse(JSON.parse(Buffer.concat(chunks).toString())).text;
  } catch {
    throw new Refusal(400, 'The body must be JSON, such as { "text": "Show my invoices" }.');
  }
}
