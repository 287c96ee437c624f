import { getResponse, type HttpHandler } from "msw";

const NOT_RETRIED = { "x-should-retry": "false" };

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
