// A project keeps its ports and their tokens, so that an open page finds a server that was started again.
import { once } from "node:events";
import { mkdirSync, statSync } from "node:fs";
import type { Server } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { z } from "zod";
import { messageOf, UsageError } from "../../errors.ts";
import { isRunning } from "../../temp-dirs.ts";
import {
  makeStateFolder,
  readStored,
  statePath,
  writeStored,
} from "../../workspace/stored-file.ts";
import { newToken } from "./access.ts";

const VERSION = 1;
const OWNER_ONLY = 0o700;
const MAX_ADDRESSES = 10;
const addressSchema = z.object({
  port: z.int().min(1).max(65_535),
  token: z.string().regex(/^[\w-]{32}$/),
  /** The server that last listened there. */
  pid: z.int().optional(),
});
/** The usual address, and those of servers that ran beside it or on a free port. */
const schema = addressSchema.extend({
  version: z.literal(VERSION),
  others: z.array(addressSchema).optional(),
});

export type Address = z.infer<typeof addressSchema>;

/** Listens on loopback: at `port`, else at the first of this project's ports that is free, else at any. */
export async function listen(server: Server, port: number | undefined): Promise<Address> {
  const file = privateFile();
  let known = file ? addressesIn(file) : [];
  const listenAt = (wanted: number): Promise<unknown> =>
    once(server.listen(wanted, "127.0.0.1"), "listening");
  for (const wanted of port === undefined ? [...known.map((one) => one.port), 0] : [port]) {
    try {
      await listenAt(wanted);
      break;
    } catch (error) {
      if (port !== undefined || wanted === 0)
        throw new UsageError(
          `Port ${wanted} cannot be used. For a free one: --port 0\n${messageOf(error)}`,
        );
      // Another program there may have been sent the token by a page that is still open.
      known = known.filter((one) => one.port !== wanted || isServed(one));
    }
  }
  const taken = (server.address() as AddressInfo).port;
  const last = known.find((one) => one.port === taken);
  const address = { port: taken, token: last?.token ?? newToken(), pid: process.pid };
  const rest = known.filter((one) => one !== last);
  const isUsual = last === known[0] || (Boolean(port) && !rest.some(isServed));
  const [usual, ...others] = rest.toSpliced(isUsual ? 0 : 1, 0, address).slice(0, MAX_ADDRESSES);
  try {
    if (file) writeStored(file, { version: VERSION, ...usual, others });
  } catch {
    // The next start prints another address.
  }
  return address;
}

function addressesIn(file: string): Address[] {
  const stored = readStored<Partial<z.infer<typeof schema>>>(file, VERSION, schema, {});
  const { data: usual } = addressSchema.safeParse(stored);
  return usual ? [usual, ...(stored.others ?? [])] : [];
}

function isServed({ pid }: Address): boolean {
  return isRunning(pid ?? 0);
}

/** Undefined where others could read or have planted the token, as in a project that was copied. */
function privateFile(): string | undefined {
  const dir = statePath("web");
  try {
    makeStateFolder();
    mkdirSync(dir, { recursive: true, mode: OWNER_ONLY });
    const isPrivate = process.platform === "win32" || (statSync(dir).mode & 0o777) === OWNER_ONLY;
    return isPrivate ? join(dir, "address.json") : undefined;
  } catch {
    return undefined;
  }
}
