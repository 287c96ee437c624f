// Sends the HTTP requests of this process to one function. limits/offline.ts refuses other sockets.
import http from "node:http";
import https from "node:https";
import { join } from "node:path";
import { unlessAborted } from "../../../fixtures/openai/unless-aborted.ts";

export type Answer = (request: Request) => Promise<Response>;

/** The copy that Node has preloaded, which lies beside the bundle. */
export const { sockets }: typeof import("../limits/offline.ts") = require(
  join(__dirname, "offline.cjs"),
);

export function interceptRequests(answer: Answer, onRefused: (address: string) => void): void {
  sockets.onRefused = onRefused;
  interceptFetch(answer);
  onFirstNodeRequest(() => {
    const { startMswServer }: typeof import("./msw-server.ts") = require("./msw-server.ts");
    startMswServer(answer, isLocal);
  });
}

/** MSW's server would do this too, but its copies of each request cost more than the SDK's own work. */
function interceptFetch(answer: Answer): void {
  const nativeFetch = globalThis.fetch;
  globalThis.fetch = async function fetch(input, init) {
    if (isLocal(input instanceof Request ? input.url : String(input)))
      return nativeFetch(input, init);
    const request = new Request(input, init);
    const signal = init?.signal ?? request.signal;
    signal.throwIfAborted();
    const response = await unlessAborted(answer(request), signal);
    if (response.type === "error") throw new TypeError("fetch failed");
    return Object.defineProperty(response, "url", { value: request.url });
  };
}

/** For a server of this process's own, or the `data:` URL with which the openai client probes. */
function isLocal(url: string): boolean {
  const { protocol, hostname, port } = new URL(url);
  return protocol === "data:" || sockets.isAllowed(hostname, Number(port));
}

/** Calls `prepare` just before `node:http` or `node:https` first makes a request. Few steps do. */
function onFirstNodeRequest(prepare: () => void): void {
  const originals = [http, https].map((client) => ({
    client,
    get: client.get,
    request: client.request,
  }));
  let isPrepared = false;
  for (const client of [http, https]) {
    for (const name of ["get", "request"] as const) {
      client[name] = (...args: unknown[]) => {
        if (!isPrepared) {
          isPrepared = true;
          for (const { client, get, request } of originals) Object.assign(client, { get, request });
          prepare();
        }
        return Reflect.apply(client[name], client, args);
      };
    }
  }
}
