// One request to /chat/completions, and each way in which a server can fail it.
import { _iterSSEMessages as serverSentEvents } from "openai/core/streaming";
import { jsonOrText } from "../../../../fixtures/openai/cues/history.ts";
import { SERVER_FAULT } from "../../../../fixtures/openai/faults.ts";
import { ApiError } from "../../../../fixtures/openai/http/api-error.ts";
import { isJsonObject } from "../../../../fixtures/openai/json.ts";
import { shortLine } from "../../../../fixtures/text.ts";
import type { Endpoint } from "../server/endpoint.ts";
import type { ChatRequest } from "./chat-request.ts";
import { type Completion, CompletionReader } from "./completion.ts";
import { MORE_CONTEXT, SERVERS_DOING } from "./notes.ts";

const MAX_QUOTED_CHARS = 200;
const BAD_GATEWAY = 502;
const RETRY_AFTER_MS = 500;
/** The reasons that routers and vLLM give for a reply that the model did not end. */
const UNFINISHED = ["error", "abort"];
/** Until September 2025, llama.cpp put an error in a field that the standard does not have. */
const ERROR_FIELD = "error:";

const CURES: [RegExp, string][] = [
  [/does not support tools/i, "Choose a model that supports tools."],
  [/--jinja/, "Start llama-server with --jinja."],
  [/context (size|length|window)|too long/i, MORE_CONTEXT],
  [/^40[13] /, "Check OPENAI_API_KEY, which only --live sends."],
  [/^404 /, "Check the URL, and OPENAI_MODEL."],
];

/** `onPiece` is told of each chunk, with the text that it adds. Throws an `ApiError` unless aborted. */
export async function askServer(
  endpoint: Endpoint,
  request: ChatRequest,
  signal: AbortSignal,
  onPiece: (text: string) => void,
): Promise<Completion> {
  const names = request.tools?.flatMap((tool) =>
    tool.type === "function" ? tool.function.name : [],
  );
  const reader = new CompletionReader(names ?? []);
  let response: Response | undefined;
  try {
    response = await endpoint.fetch("chat/completions", {
      method: "POST",
      headers: { "content-type": "application/json" },
      body: JSON.stringify(request),
      signal,
    });
    if (!response.ok) throw refused(endpoint, response, await response.text());
    let isDone = false;
    for await (const data of payloadsOf(response)) {
      isDone = data.trim() === "[DONE]";
      if (isDone) break;
      const chunk = jsonOrText(data);
      if (!isJsonObject(chunk)) {
        throw failure(endpoint, `sent something that is not JSON: ${quote(endpoint, data)}`);
      }
      const error = chunk.error || Object(Object(chunk.choices)[0]).error;
      if (error || chunk.object === "error") {
        const body = error ? JSON.stringify({ error, message: chunk.message }) : data;
        throw failure(endpoint, `failed: ${quote(endpoint, body)}`, { cure: cureFor(body) });
      }
      onPiece(reader.add(chunk));
    }
    if (reader.finishReason ? UNFINISHED.includes(reader.finishReason) : !isDone)
      throw failure(endpoint, "broke off in the middle of its reply");
    if (!reader.hasChoice && !reader.finishReason) {
      throw failure(endpoint, "sent a reply that is no chat completion");
    }
    return reader.end();
  } catch (error) {
    if (error instanceof ApiError || signal.aborted) throw error;
    const what = response ? "broke off in the middle of its reply" : "could not be reached";
    throw failure(endpoint, `${what}: ${endpoint.reasonOf(error)}`);
  }
}

/** A server may answer a request for a stream with a whole completion. */
async function* payloadsOf(response: Response): AsyncGenerator<string> {
  if (!response.headers.get("content-type")?.includes("event-stream")) {
    return yield* [await response.text(), "[DONE]"];
  }
  for await (const { event, data, raw } of serverSentEvents(response, new AbortController())) {
    const field = raw.find((line) => line.startsWith(ERROR_FIELD))?.slice(ERROR_FIELD.length);
    if (field !== undefined || event === "error") {
      const error = jsonOrText(field ?? data);
      yield JSON.stringify({ object: "error", ...(isJsonObject(error) ? error : { error }) });
    } else if (data.trim()) yield data;
  }
}

function cureFor(error: string): string | undefined {
  return CURES.find(([sign]) => sign.test(error))?.[1];
}

function refused(endpoint: Endpoint, { status, headers }: Response, body: string): ApiError {
  const what = `answered HTTP ${status}: ${quote(endpoint, body)}`;
  const cure = cureFor(`${status} ${body}`);
  const retryAfterMs = Number(headers.get("retry-after")) * 1_000 || RETRY_AFTER_MS;
  return failure(endpoint, what, { status: Math.max(status, 400), retryAfterMs, cure });
}

function failure(
  { host }: Endpoint,
  what: string,
  { cure, ...details }: { status?: number; retryAfterMs?: number; cure?: string } = {},
): ApiError {
  const sentences = [
    `The model's server at ${host} ${what.replace(/\.$/, "")}.`,
    SERVERS_DOING,
    cure,
  ];
  return new ApiError(sentences.filter(Boolean).join(" "), {
    ...{ status: BAD_GATEWAY, retryAfterMs: RETRY_AFTER_MS, ...details },
    type: "server_error",
    code: SERVER_FAULT,
  });
}

/** The message in an error's body, or else the body. */
function quote(endpoint: Endpoint, body: string): string {
  const { error, message } = Object(jsonOrText(body));
  const words = [Object(error).message, error, message].find((one) => typeof one === "string");
  return shortLine(endpoint.withoutKey(words ?? body), MAX_QUOTED_CHARS) || "(nothing)";
}
