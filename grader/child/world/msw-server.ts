import { http } from "msw";
import { setupServer } from "msw/node";
import type { Answer } from "./network.ts";

/** Has MSW answer what is sent through `node:http` and `node:https`, and leaves `fetch` as it is. */
export function startMswServer(answer: Answer): void {
  const { fetch } = globalThis;
  // A catch-all, because MSW's own setting lets URLs that look like assets through.
  setupServer(http.all(/.*/, ({ request }) => answer(request))).listen();
  globalThis.fetch = fetch;
}
