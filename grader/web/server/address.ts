// A project keeps its port and token, so that an open page finds a server that was started again.
import { once } from "node:events";
import { mkdirSync, statSync } from "node:fs";
import type { Server } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { z } from "zod";
import { messageOf, UsageError } from "../../errors.ts";
import { readStored, statePath, writeStored } from "../../workspace/stored-file.ts";
import { newToken } from "./access.ts";

const VERSION = 1;
const OWNER_ONLY = 0o700;
const schema = z.object({
  version: z.literal(VERSION),
  port: z.int().min(0).max(65_535),
  token: z.string().regex(/^[\w-]{32}$/),
});

export type Address = z.infer<typeof schema>;

/** Listens on loopback: at `port`, else where this project did last time, else at a free port. */
export async function listen(server: Server, port: number | undefined): Promise<Address> {
  const fresh: Address = { version: VERSION, port: 0, token: newToken() };
  const file = privateFile();
  const last = file ? readStored(file, VERSION, schema, fresh) : fresh;
  const listenAt = (wanted: number): Promise<unknown> =>
    once(server.listen(wanted, "127.0.0.1"), "listening");
  try {
    await listenAt(port ?? last.port);
  } catch (error) {
    if (port !== undefined)
      throw new UsageError(
        `Port ${port} cannot be used. For a free one: --port 0\n${messageOf(error)}`,
      );
    // Whoever has the old port may have been sent the old token by a page that is still open.
    last.token = fresh.token;
    await listenAt(0);
  }
  const address = { ...last, port: (server.address() as AddressInfo).port };
  try {
    if (file) writeStored(file, address);
  } catch {
    // The next start prints another address.
  }
  return address;
}

/** Undefined where others could read or have planted the token, as in a project that was copied. */
function privateFile(): string | undefined {
  const dir = statePath("web");
  try {
    mkdirSync(statePath(), { recursive: true });
    mkdirSync(dir, { recursive: true, mode: OWNER_ONLY });
    const isPrivate = process.platform === "win32" || (statSync(dir).mode & 0o777) === OWNER_ONLY;
    return isPrivate ? join(dir, "address.json") : undefined;
  } catch {
    return undefined;
  }
}
