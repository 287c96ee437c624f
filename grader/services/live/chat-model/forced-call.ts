// Ollama has no `tool_choice`, but every server enforces a schema. So a call that the request
// demands, and the model did not make, is asked for again as structured output.
import { jsonOrText } from "../../../../fixtures/openai/cues/history.ts";
import type { FunctionTool } from "../../../../fixtures/openai/model.ts";
import type { Question } from "./chat-request.ts";
import type { Completion } from "./completion.ts";
import { problemOfCall } from "./notes.ts";

export function callQuestion(question: Question): Question {
  const { instructions, tools } = question;
  const calls = tools.map(({ name, parameters: { $schema: _, ...parameters } }) => ({
    type: "object",
    properties: { name: { type: "string", enum: [name] }, arguments: parameters },
    required: ["name", "arguments"],
    additionalProperties: false,
  }));
  const list = tools.map(({ name, description }) => `${name}: ${description}`);
  return {
    ...question,
    instructions: [instructions, "Call one of these tools now.", ...list].join("\n").trim(),
    tools: [],
    mustCall: false,
    schema: calls.length === 1 ? calls[0] : { anyOf: calls },
  };
}

/** Undefined unless the reply holds a call that can be made. */
export function callFrom(completion: Completion, tools: FunctionTool[]): Completion | undefined {
  const { name, arguments: args } = Object(jsonOrText(completion.text));
  const call = { name: String(name), arguments: JSON.stringify(args ?? {}) };
  return problemOfCall(call, tools) ? undefined : { ...completion, text: "", calls: [call] };
}
