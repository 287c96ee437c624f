import { randomBytes, timingSafeEqual } from "node:crypto";
import type { IncomingMessage } from "node:http";

export function newToken(): string {
  return randomBytes(24).toString("base64url");
}

/**
 * Why a request is refused, if it is. The token keeps other users of the machine out. Host and
 * Origin keep other sites out, even one whose name has been pointed at this machine.
 */
export function refusalOf(
  request: IncomingMessage,
  token: string,
  parameter = "token",
): string | undefined {
  const { host = "", origin } = request.headers;
  const own = ["127.0.0.1", "localhost"].map(
    (name) => new URL(`http://${name}:${request.socket.localPort}`).host,
  );
  if (!own.includes(host)) return "This server answers only at 127.0.0.1 and localhost.";
  if (origin !== undefined && origin !== `http://${host}`)
    return "This server answers only its own page.";
  const [, query] = (request.url ?? "").split("?");
  const [given, wanted] = [new URLSearchParams(query).get(parameter) ?? "", token].map((text) =>
    Buffer.from(text),
  ) as [Buffer, Buffer];
  const isRight = given.length === wanted.length && timingSafeEqual(given, wanted);
  return isRight
    ? undefined
    : "Open the whole address that `pnpm lab web` printed, with its token.";
}
