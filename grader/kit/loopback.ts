import { once } from "node:events";
import type { Server } from "node:http";
import type { AddressInfo } from "node:net";

/** Has a server listen on a free loopback port, and gives its origin. */
export async function listen(server: Server): Promise<string> {
  await once(server.listen(0, "127.0.0.1"), "listening");
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
}

/** Has a server listen on a free loopback port while `use` runs, and gives `use` its origin. */
export async function whileListening<Value>(
  server: Server,
  use: (origin: string) => Promise<Value>,
): Promise<Value> {
  const origin = await listen(server);
  try {
    return await use(origin);
  } finally {
    server.close();
    server.closeAllConnections();
  }
}
