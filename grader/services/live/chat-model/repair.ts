// Slips of form that leave no doubt about what the model meant. OpenAI's strict mode rules them out.
import { withNulls } from "../../../../fixtures/openai/cues/fit-schema.ts";
import { jsonOrText } from "../../../../fixtures/openai/cues/history.ts";
import { isJsonObject } from "../../../../fixtures/openai/json.ts";
import type { JsonSchema } from "../../../../fixtures/openai/model.ts";
import type { Question } from "./chat-request.ts";
import type { Completion } from "./completion.ts";

const CODE_FENCE = /^```(?:json)?([\s\S]*)```$/i;

export function repaired(completion: Completion, { tools, schema }: Question): Completion {
  const calls = completion.calls.map(({ name, arguments: args }) => ({
    // The API takes no call without a name back.
    name: name || "unnamed_tool",
    arguments: repairedJson(args, tools.find((tool) => tool.name === name)?.parameters),
  }));
  return { ...completion, calls, text: repairedJson(completion.text, schema) };
}

/** Takes off a code fence, and adds `null` for each field that may be null and was left out. */
function repairedJson(text: string, schema: JsonSchema | undefined): string {
  if (!schema) return text;
  const value = jsonOrText(text.trim().replace(CODE_FENCE, "$1"));
  return isJsonObject(value) ? withNulls(value, schema) : text;
}
