// Under --live, requests for OpenAI go to the command, which alone holds the key.
import { OpenAITracingExporter } from "@openai/agents";
import { type HttpHandler, http } from "msw";
import { isClassifierPrompt } from "../../../fixtures/acme/brain/decide.ts";
import { OPENAI_BASE_URL } from "../../../fixtures/openai/api/fake-openai.ts";
import { beginCall, endCall } from "../../../fixtures/openai/recording/log-call.ts";
import type { RequestLog } from "../../../fixtures/openai/request-log.ts";
import type { TraceLog } from "../../kit/trace-log.ts";
import type { JobHost } from "../../protocol/jobs.ts";

const BASE = `${OPENAI_BASE_URL}/`;

/** Passes requests on, and logs model calls as the fake would, so that traces can show them. */
export function liveHandler(log: RequestLog, send: JobHost["sendLive"]): HttpHandler {
  return http.all(
    ({ request }) => request.url.startsWith(BASE),
    async ({ request }) => {
      const { method, url, headers } = request;
      const body = request.body ? await request.clone().arrayBuffer() : null;
      const call = await beginCall(request, log);
      if (call) call.isClassifier = isClassifierPrompt(call.prompt);
      const reply = await send({
        method,
        path: url.slice(BASE.length),
        headers: [...headers],
        body,
      });
      if (call) await endCall(call, new Response(reply.body, reply), log);
      return new Response(reply.body, reply);
    },
  );
}

/** Sends what the SDK's default processor would have: a span goes only once it has ended. */
export async function exportTraces({ started, spans }: TraceLog): Promise<void> {
  const items = [...started, ...spans.filter(({ endedAt }) => endedAt)];
  if (items.length > 0) await new OpenAITracingExporter({ maxRetries: 1 }).export(items);
}
