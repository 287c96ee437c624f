// What a weak model or its server did wrong, in words that do not blame the learner.
import { misfit } from "../../../../fixtures/openai/cues/fit-schema.ts";
import { jsonOrText } from "../../../../fixtures/openai/cues/history.ts";
import { isJsonObject } from "../../../../fixtures/openai/json.ts";
import type { FunctionTool, JsonSchema, ModelNote } from "../../../../fixtures/openai/model.ts";
import { countTokens } from "../../../../fixtures/openai/tokens.ts";
import { shortLine } from "../../../../fixtures/text.ts";
import type { ChatRequest, Question } from "./chat-request.ts";
import type { Call, Completion } from "./completion.ts";

const MODELS_DOING = "That is the model's doing, and not a bug in your code.";
export const SERVERS_DOING = "That is the server's doing, and not a bug in your code.";
export const MORE_CONTEXT =
  "Give it a longer context: OLLAMA_CONTEXT_LENGTH for Ollama, -c for llama-server, or Context Length in LM Studio.";

const MAX_QUOTED_CHARS = 80;
/** Tokenizers differ, so only a count that is far below ours shows that the prompt was cut. */
const LEAST_SHARE_READ = 0.8;
const LEAST_TOKENS_LOST = 256;
/** A template may write a tool in fewer tokens than its JSON takes. */
const LEAST_SHARE_OF_TOOLS = 0.5;

/** Notes on one exchange with the server, whatever becomes of its reply. */
export function notesOnExchange(sent: ChatRequest, { usage, hasThought }: Completion): ModelNote[] {
  const texts = [
    hasThought &&
      `The model wrote out its thinking, which is left out of the reply. ${MODELS_DOING}`,
    usage
      ? cutPrompt(sent, usage.inputTokens)
      : `The server reported no usage, so the token counts are estimates. ${SERVERS_DOING}`,
  ];
  return texts.flatMap((text) => (text ? { text } : []));
}

/** Notes on the reply that the learner's code gets. */
export function notesOnReply(
  { tools, schema, mustCall }: Question,
  { text, calls, refusal, hasThought, finishReason }: Completion,
  ownLimit: number | undefined,
): ModelNote[] {
  if (finishReason === "length")
    return [{ text: cutReply(text, hasThought, ownLimit), isFault: true }];
  if (calls.length > 0) return calls.flatMap((call) => fault(problemOfCall(call, tools)));
  if (refusal && !text) return fault(`refused to answer: ${quote(refusal)}`);
  if (finishReason === "content_filter") {
    return [
      { text: `The server's content filter stopped the reply. ${SERVERS_DOING}`, isFault: true },
    ];
  }
  if (!text.trim())
    return fault(hasThought ? "only thought, and gave no answer" : "gave an empty reply");
  if (mustCall) return fault("called no tool, although toolChoice demands one");
  if (schema) return fault(problemOfOutput(text, schema));
  const isCallAsText =
    tools.length > 0 &&
    (/<tool_call>|\[TOOL_CALLS\]|<function=/.test(text) ||
      tools.some(({ name }) => text.replace(/\s/g, "").includes(`"name":"${name}"`)));
  return fault(isCallAsText ? "wrote a tool call as text, so no tool ran" : undefined);
}

export function problemOfOutput(text: string, schema: JsonSchema): string | undefined {
  const value = jsonOrText(text);
  if (value === text)
    return `was asked for JSON, and wrote something that is not valid JSON: ${quote(text)}`;
  const why = misfit(value, schema);
  return why && `wrote JSON that does not fit the output's schema (${why}): ${quote(text)}`;
}

export function problemOfCall(call: Call, tools: FunctionTool[]): string | undefined {
  const tool = tools.find(({ name }) => name === call.name);
  if (!tool) {
    const offered = tools.map(({ name }) => name).join(", ") || "none";
    return `invented a tool: it called ${quote(call.name)}, which does not exist (offered: ${offered})`;
  }
  const args = jsonOrText(call.arguments);
  if (!isJsonObject(args)) {
    return `called ${tool.name} with arguments that are not valid JSON: ${quote(call.arguments)}`;
  }
  const why = misfit(args, tool.parameters);
  return why && `called ${tool.name} with arguments that do not fit its parameters (${why})`;
}

function cutReply(text: string, hasThought: boolean, ownLimit: number | undefined): string {
  const when = text.trim()
    ? `, after ${quote(text)}`
    : hasThought
      ? " while it was still thinking"
      : "";
  return ownLimit
    ? `The model's reply was cut off${when}. The request allows it ${ownLimit} tokens (maxTokens).`
    : `The model ran into the server's limit on tokens, and was cut off${when}. ${MODELS_DOING}`;
}

function cutPrompt({ messages, tools }: ChatRequest, read: number): string | undefined {
  const texts = messages.map(({ content }) => (typeof content === "string" ? content : ""));
  const ofTools = tools ? countTokens(JSON.stringify(tools)) * LEAST_SHARE_OF_TOOLS : 0;
  const sent = Math.round(texts.reduce((sum, text) => sum + countTokens(text), ofTools));
  if (read >= sent * LEAST_SHARE_READ || sent - read < LEAST_TOKENS_LOST) return undefined;
  const [part, whole] = [read, sent].map((count) => count.toLocaleString("en"));
  return `The server cut the prompt: the model read ${part} of about ${whole} tokens. ${SERVERS_DOING} ${MORE_CONTEXT}`;
}

function fault(what: string | undefined): ModelNote[] {
  return what ? [{ text: `The model ${what}. ${MODELS_DOING}`, isFault: true }] : [];
}

function quote(text: string): string {
  return `"${shortLine(text, MAX_QUOTED_CHARS)}"`;
}
