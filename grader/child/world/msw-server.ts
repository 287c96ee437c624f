import { http, passthrough } from "msw";
import { setupServer } from "msw/node";
import type { Answer } from "./network.ts";

/** Has MSW answer what is sent through `node:http` and `node:https`, and leaves `fetch` as it is. */
export function startMswServer(answer: Answer, isLocal: (url: string) => boolean): void {
  const { fetch } = globalThis;
  // A catch-all, because MSW's own setting lets URLs that look like assets through.
  const all = http.all(/.*/, ({ request }) =>
    isLocal(request.url) ? passthrough() : answer(request),
  );
  setupServer(all).listen();
  globalThis.fetch = fetch;
}
