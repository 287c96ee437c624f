// A request as the model sees it, in the form of Chat Completions that most servers accept.
import type {
  ChatCompletionContentPart,
  ChatCompletionCreateParamsStreaming as ChatRequest,
  ChatCompletionMessageParam as Message,
} from "openai/resources/chat/completions";
import { jsonOrText } from "../../../../fixtures/openai/cues/history.ts";
import { ApiError } from "../../../../fixtures/openai/http/api-error.ts";
import { JSON_MODE_SCHEMA } from "../../../../fixtures/openai/inference/prompt-builder.ts";
import { isJsonObject } from "../../../../fixtures/openai/json.ts";
import type { FunctionTool, JsonSchema, PromptItem } from "../../../../fixtures/openai/model.ts";
import type { ModelRequest } from "../../../../fixtures/openai/turn.ts";
import type { ModelServer } from "../server/model-server.ts";

export type { ChatRequest };

const SAMPLING = ["temperature", "top_p", "frequency_penalty", "presence_penalty", "seed", "stop"];

/** One question to the server. A turn may take several. */
export interface Question {
  model: string;
  instructions: string;
  items: PromptItem[];
  tools: FunctionTool[];
  /** A named choice is one tool and this, because llama.cpp and LM Studio take no name. */
  mustCall?: boolean;
  schema?: JsonSchema;
}

export function chatRequest(
  question: Question,
  request: ModelRequest,
  { endpoint }: ModelServer,
): ChatRequest {
  const { model, tools, mustCall, schema } = question;
  const { body } = request.call;
  const limit = ownTokenLimit(request);
  const effort = body.reasoning_effort ?? Object(body.reasoning).effort;
  return {
    model,
    messages: messagesOf(question),
    stream: true,
    stream_options: { include_usage: true },
    ...Object.fromEntries(
      SAMPLING.flatMap((name) => (body[name] == null ? [] : [[name, body[name]]])),
    ),
    // Ollama knows only the old name, and Azure's reasoning models only the new one.
    ...(limit && { [endpoint.isAzure ? "max_completion_tokens" : "max_tokens"]: limit }),
    // The SDK adds an effort for OpenAI's models, which another model may refuse.
    ...(effort && model === request.model && { reasoning_effort: effort }),
    ...(tools.length > 0 && {
      tools: tools.map((tool) => ({ type: "function", function: tool })),
      ...(mustCall && { tool_choice: "required" }),
      ...(!request.parallelToolCalls && { parallel_tool_calls: false }),
    }),
    // A server that enforces a format leaves the model no way to call a tool.
    ...(schema && tools.length === 0 && { response_format: formatOf(schema, request) }),
  };
}

export function ownTokenLimit({ call: { body } }: ModelRequest): number | undefined {
  return (
    Number(body.max_output_tokens ?? body.max_completion_tokens ?? body.max_tokens) || undefined
  );
}

/** Refuses what would otherwise be left out of the prompt in silence. */
export function expectTranslatable({ unsupported, items }: ModelRequest): void {
  const canSendImages = items.every(
    (item) =>
      item.type === "call" ||
      (item.attachments ?? []).every(
        ({ type, url }) =>
          type === "image" && url && item.type === "message" && item.role === "user",
      ),
  );
  const lost = unsupported.filter((what) => what !== "an image" || !canSendImages);
  if (lost.length === 0) return;
  throw new ApiError(
    `This model's server has only Chat Completions, which cannot carry: ${lost.join(", ")}. That needs OpenAI's own API.`,
  );
}

function formatOf(schema: JsonSchema, request: ModelRequest): ChatRequest["response_format"] {
  if (schema === JSON_MODE_SCHEMA) return { type: "json_object" };
  const { text, response_format: format } = request.call.body;
  const asked = Object(Object(text).format ?? Object(format).json_schema);
  const strict = schema === request.outputSchema && asked.strict === true;
  return { type: "json_schema", json_schema: { name: asked.name ?? "output", schema, strict } };
}

function messagesOf({ instructions, items, schema }: Question): Message[] {
  // Many chat templates refuse a system message anywhere but first.
  const system = [instructions];
  const messages: Message[] = [];
  // Mistral's API and chat templates take only ids of nine letters and digits.
  const ids = new Map<string, string>();
  const shortId = (callId: string): string => {
    const id = ids.get(callId) ?? `call${String(ids.size + 1).padStart(5, "0")}`;
    ids.set(callId, id);
    return id;
  };
  for (const item of items) {
    if (item.type === "call") addCall(messages, { ...item, callId: shortId(item.callId) });
    else if (item.type === "result") {
      messages.push({ role: "tool", tool_call_id: shortId(item.callId), content: item.output });
    } else if (item.role === "system") system.push(item.text);
    else if (item.role === "user") messages.push({ role: "user", content: contentOf(item) });
    else messages.push({ role: "assistant", content: item.text });
  }
  // A local server holds the reply to the schema, but never shows the schema to the model.
  if (schema && schema !== JSON_MODE_SCHEMA) {
    const { $schema: _, ...shown } = schema;
    system.push(`Give your answer as JSON that fits this schema: ${JSON.stringify(shown)}`);
  }
  const content = system.filter(Boolean).join("\n\n");
  return content ? [{ role: "system", content }, ...messages] : messages;
}

function addCall(messages: Message[], item: Extract<PromptItem, { type: "call" }>): void {
  // Servers parse the arguments of earlier calls, and fail on a model's own bad JSON.
  const args = isJsonObject(jsonOrText(item.arguments)) ? item.arguments : "{}";
  const call = {
    id: item.callId,
    type: "function" as const,
    function: { name: item.name, arguments: args },
  };
  const last = messages.at(-1);
  if (last?.role === "assistant") last.tool_calls = [...(last.tool_calls ?? []), call];
  else messages.push({ role: "assistant", content: "", tool_calls: [call] });
}

function contentOf({
  text,
  attachments,
}: Extract<PromptItem, { type: "message" }>): string | ChatCompletionContentPart[] {
  if (!attachments) return text;
  const images = attachments.map(({ url = "" }) => ({
    type: "image_url" as const,
    image_url: { url },
  }));
  return [{ type: "text", text }, ...images];
}
