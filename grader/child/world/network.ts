// Sends every HTTP request of this process to one function. None reaches the network.
import http from "node:http";
import https from "node:https";
import { unlessAborted } from "../../../fixtures/openai/unless-aborted.ts";

export type Answer = (request: Request) => Promise<Response>;

export function interceptRequests(answer: Answer): void {
  interceptFetch(answer);
  onFirstNodeRequest(() => {
    const { startMswServer }: typeof import("./msw-server.ts") = require("./msw-server.ts");
    startMswServer(answer);
  });
}

/** MSW's server would do this too, but its copies of each request cost more than the SDK's own work. */
function interceptFetch(answer: Answer): void {
  const nativeFetch = globalThis.fetch;
  globalThis.fetch = async function fetch(input, init) {
    const request = new Request(input, init);
    if (isLocal(request)) return nativeFetch(input, init);
    const signal = init?.signal ?? request.signal;
    signal.throwIfAborted();
    const response = await unlessAborted(answer(request), signal);
    if (response.type === "error") throw new TypeError("fetch failed");
    return Object.defineProperty(response, "url", { value: request.url });
  };
}

/** The openai client probes for FormData support with a `data:` URL. */
function isLocal({ url }: Request): boolean {
  return url.startsWith("data:");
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
