import { randomBytes, timingSafeEqual } from "node:crypto";
import type { IncomingMessage } from "node:http";

export interface Access {
  token: string;
  /** The one address that is allowed besides the server's own. */
  publicUrl?: URL;
}

export function newToken(): string {
  return randomBytes(24).toString("base64url");
}

/**
 * Why a request is refused, if it is. The token keeps other users of the machine out. Host and
 * Origin keep other sites out, even one whose name has been pointed at this machine.
 */
export function refusalOf(
  request: IncomingMessage,
  { token, publicUrl }: Access,
  parameter = "token",
): string | undefined {
  if (!hasSecret(request, parameter, token))
    return "The token in this address is missing or out of date. Open the whole address that `pnpm lab web` printed.";
  const { host = "", origin } = request.headers;
  const own = ["127.0.0.1", "localhost"].map(
    (name) => new URL(`http://${name}:${request.socket.localPort}`).host,
  );
  // A proxy passes the browser's Host on, with or without its port, or writes ours in its place.
  const named = publicUrl && [publicUrl.host, publicUrl.hostname, `${publicUrl.hostname}:443`];
  const advice = `If that is your proxy or tunnel, start the server with: pnpm lab web --port ${request.socket.localPort} --public-url URL`;
  if (![...own, ...(named ?? [])].includes(host.toLowerCase()))
    return `This server was reached as ${host}, which is not its address. ${advice}`;
  const origins = own.includes(host) ? [`http://${host}`] : [];
  // A proxy that rewrites Host may rewrite the name in Origin too, and leave its scheme.
  if (publicUrl)
    origins.push(publicUrl.origin, ...own.map((one) => `${publicUrl.protocol}//${one}`));
  if (origin !== undefined && !origins.includes(origin))
    return `The request came from a page at ${origin}, which is not this server's address. ${advice}`;
  return undefined;
}

function hasSecret(request: IncomingMessage, parameter: string, secret: string): boolean {
  const [, query] = (request.url ?? "").split("?");
  const given = Buffer.from(new URLSearchParams(query).get(parameter) ?? "");
  const wanted = Buffer.from(secret);
  return given.length === wanted.length && timingSafeEqual(given, wanted);
}
