// Reads a live request and its reply into an entry of the request log.
import type { OpenAI } from "openai";
import { Stream } from "openai/core/streaming";
import { ChatCompletionStream } from "openai/lib/ChatCompletionStream";
import { isClassifierPrompt } from "../../../fixtures/acme/brain/decide.ts";
import { readPrompt as readChatPrompt } from "../../../fixtures/openai/chat/read-prompt.ts";
import { salvage as readChatRequest } from "../../../fixtures/openai/chat/request-schema.ts";
import type { Decision } from "../../../fixtures/openai/model.ts";
import type { ModelCall, RequestLog } from "../../../fixtures/openai/request-log.ts";
import { inputItems, readPrompt } from "../../../fixtures/openai/responses/read-prompt.ts";
import { salvage as readRequest } from "../../../fixtures/openai/responses/request-schema.ts";

type Answer = Pick<ModelCall, "responseId" | "decision" | "usage">;
type ApiResponse = OpenAI.Responses.Response;

const APIS: Record<string, ModelCall["api"]> = {
  "/v1/responses": "responses",
  "/v1/chat/completions": "chat",
};
const MAX_ERROR_CHARS = 600;

let clock = 0;

/** Gives undefined for a request that is no model call. */
export async function beginCall(request: Request, log: RequestLog): Promise<ModelCall | undefined> {
  const { method, url } = request;
  const api = APIS[new URL(url).pathname];
  const body = api && method === "POST" && (await request.json().catch(() => undefined));
  if (!api || !body) return undefined;
  const prompt = promptOf(api, body);
  const call: ModelCall = {
    api,
    url,
    apiKey: "",
    body,
    prompt,
    isClassifier: isClassifierPrompt(prompt),
    askedAt: ++clock,
    outcome: "pending",
  };
  log.calls.push(call);
  return call;
}

export async function endCall(call: ModelCall, response: Response, log: RequestLog): Promise<void> {
  call.endedAt = ++clock;
  call.outcome = response.ok ? "answered" : "refused";
  if (response.ok) {
    // A provider's reply may have any shape. The SDK judges it; the log keeps what it can read.
    Object.assign(call, await answerOf(call, response).catch(() => ({})));
    return;
  }
  const text = await response.clone().text();
  const { error } = (await response.json().catch(() => undefined)) ?? {};
  call.refusal = {
    status: response.status,
    message: String(error?.message ?? text).slice(0, MAX_ERROR_CHARS),
    param: error?.param ?? null,
    code: error?.code ?? null,
    injected: false,
  };
  log.refusals.push({ method: "POST", url: call.url, ...call.refusal });
}

function promptOf(api: ModelCall["api"], body: ModelCall["body"]): ModelCall["prompt"] {
  if (api === "chat") return readChatPrompt(readChatRequest(body)).prompt;
  const request = readRequest(body);
  return readPrompt(request, inputItems(request)).prompt;
}

async function answerOf({ api, body }: ModelCall, response: Response): Promise<Answer> {
  if (!body.stream) return (api === "chat" ? fromCompletion : fromResponse)(await response.json());
  const events = Stream.fromSSEResponse<{ response?: ApiResponse }>(
    response,
    new AbortController(),
  );
  if (api === "chat") {
    const chunks = ChatCompletionStream.fromReadableStream(events.toReadableStream());
    return fromCompletion(await chunks.finalChatCompletion());
  }
  let last: ApiResponse | undefined;
  for await (const event of events) last = event.response ?? last;
  return last ? fromResponse(last) : {};
}

function fromResponse({ id, output, usage }: ApiResponse): Answer {
  const parts = output.flatMap((item) => (item.type === "message" ? item.content : []));
  const text = parts.map((part) => (part.type === "refusal" ? part.refusal : part.text)).join("");
  const calls = output.filter((item) => item.type === "function_call");
  const search = output.find((item) => item.type === "file_search_call");
  return {
    responseId: id,
    decision: {
      ...decisionOf(text, calls),
      search: search && { query: search.queries.join("; "), passages: [] },
    },
    usage: usage && {
      inputTokens: usage.input_tokens ?? 0,
      cachedTokens: usage.input_tokens_details?.cached_tokens ?? 0,
      outputTokens: usage.output_tokens ?? 0,
    },
  };
}

function fromCompletion({ choices, usage }: OpenAI.ChatCompletion): Answer {
  const { content, refusal, tool_calls: toolCalls } = choices[0]?.message ?? {};
  const calls = (toolCalls ?? []).flatMap((call) =>
    call.type === "function" ? call.function : [],
  );
  return {
    decision: decisionOf(content ?? refusal ?? "", calls),
    usage: usage && {
      inputTokens: usage.prompt_tokens ?? 0,
      cachedTokens: usage.prompt_tokens_details?.cached_tokens ?? 0,
      outputTokens: usage.completion_tokens ?? 0,
    },
  };
}

function decisionOf(text: string, asked: { name: string; arguments: string }[]): Decision {
  const calls = asked.map((call) => ({ name: call.name, arguments: call.arguments }));
  return {
    reply: calls.length > 0 ? { type: "calls", calls } : { type: "text", text },
    reason: "",
  };
}
