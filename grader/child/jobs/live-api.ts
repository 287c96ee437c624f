// On a real model, requests for OpenAI go to the command, which alone holds the key.
import { Readable } from "node:stream";
import { OpenAITracingExporter } from "@openai/agents";
import { type HttpHandler, http } from "msw";
import { isClassifierPrompt } from "../../../fixtures/acme/brain/decide.ts";
import { OPENAI_BASE_URL } from "../../../fixtures/openai/api/fake-openai.ts";
import { bodyStream } from "../../../fixtures/openai/http/body-stream.ts";
import { beginCall, endCall } from "../../../fixtures/openai/recording/log-call.ts";
import type { RequestLog } from "../../../fixtures/openai/request-log.ts";
import type { TraceLog } from "../../kit/trace-log.ts";
import type { JobHost } from "../../protocol/jobs.ts";
import { notCounting } from "../limits/watchdog.ts";

const BASE = `${OPENAI_BASE_URL}/`;
const KEEP_ALIVE_MS = 60_000;

let lastId = 0;

/** Passes requests on, and logs model calls as the fake would, so that traces can show them. */
export function liveHandler(log: RequestLog, host: JobHost): HttpHandler {
  return http.all(
    ({ request }) => request.url.startsWith(BASE),
    async ({ request }) => {
      const { method, url, headers, signal } = request;
      const body = request.body ? await request.clone().arrayBuffer() : null;
      const call = await beginCall(request, log);
      if (call) call.isClassifier = isClassifierPrompt(call.prompt);
      const id = ++lastId;
      const path = url.slice(BASE.length);
      const sending = host.sendLive(id, { method, path, headers: [...headers], body });
      const cancel = (): void => {
        if (call?.outcome === "pending") call.outcome = "aborted";
        Promise.resolve(host.cancelLive(id)).catch(() => {});
      };
      if (signal.aborted) cancel();
      signal.addEventListener("abort", cancel);
      const head = await waitFor(sending);

      const pieces = new Readable({ objectMode: true, read() {} });
      async function readAll(): Promise<Response> {
        const read: Uint8Array[] = [];
        for (let piece = await host.readLive(id); piece; piece = await host.readLive(id)) {
          read.push(piece);
          pieces.push(piece);
        }
        const whole = (): Response =>
          new Response(read.length > 0 ? Buffer.concat(read) : null, head);
        // The request is named here so that it lives, and hears its abort, for as long as its reply.
        if (call && !request.signal.aborted) await endCall(call, whole(), log);
        return whole();
      }
      const reading = waitFor(readAll());
      if (!new Headers(head.headers).get("content-type")?.includes("event-stream")) return reading;

      const end = (): boolean => pieces.push(null);
      reading.then(end, end);
      async function* stream(): AsyncGenerator<Uint8Array> {
        yield* pieces;
        await reading;
      }
      return new Response(bodyStream(stream()), head);
    },
  );
}

/** The wait is not the learner's time, and the process must not look idle during it. */
function waitFor<Result>(work: Promise<Result>): Promise<Result> {
  const timer = setInterval(() => {}, KEEP_ALIVE_MS);
  return notCounting(work).finally(() => clearInterval(timer));
}

/** Sends what the SDK's default processor would have: a span goes only once it has ended. */
export async function exportTraces({ started, spans }: TraceLog): Promise<void> {
  const items = [...started, ...spans.filter(({ endedAt }) => endedAt)];
  if (items.length > 0) await new OpenAITracingExporter({ maxRetries: 1 }).export(items);
}
