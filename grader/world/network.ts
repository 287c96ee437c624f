import { getResponse, type HttpHandler, http } from "msw";
import { setupServer } from "msw/node";

const NOT_RETRIED = { "x-should-retry": "false" };

/** Sends every HTTP request of this process to `answer`. None reaches the network. */
export function interceptRequests(answer: (request: Request) => Promise<Response>): void {
  // A catch-all, because MSW's own setting lets URLs that look like assets through.
  const everything = http.all(/.*/, ({ request }) =>
    // The openai client probes for FormData support with a `data:` URL.
    request.url.startsWith("data:") ? undefined : answer(request),
  );
  const server = setupServer(everything);
  // MSW keeps a copy of each body. Until that is cancelled too, the client's own cancel, which it
  // awaits before a retry, never settles.
  server.events.on(
    "response:mocked",
    ({ response }) => void response.body?.cancel().catch(() => {}),
  );
  server.listen({ onUnhandledRequest: "bypass" });
}

/** The handlers' reply. A request that none of them serves fails with a message that names its URL. */
export async function answerWith(
  handlers: HttpHandler[],
  request: Request,
  onBlocked?: (url: string) => void,
): Promise<Response> {
  const response = await getResponse(handlers, request);
  if (response) return response;
  onBlocked?.(request.url);
  const message = `The workbook is offline, and has nothing at ${request.method} ${request.url}`;
  return Response.json(
    { error: { message } },
    { status: 502, statusText: "Offline", headers: NOT_RETRIED },
  );
}
