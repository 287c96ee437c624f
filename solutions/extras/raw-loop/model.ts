import OpenAI from "openai";
import type { Response, ResponseCreateParamsBase } from "openai/resources/responses/responses";
import { z } from "zod";
import { offeredTools } from "./agent";
import type { Agent, Item } from "./types";

const MODEL = process.env.OPENAI_MODEL ?? "gpt-5.6-luna";

const client = new OpenAI();

type ModelRequest = Omit<ResponseCreateParamsBase, "stream">;

/** The API remembers nothing: each request holds the whole agent and the whole conversation. */
export function requestFor<Context>(agent: Agent<Context>, input: Item[]): ModelRequest {
  const schema = agent.outputType && z.toJSONSchema(agent.outputType);
  return {
    model: MODEL,
    instructions: agent.instructions,
    input,
    tools: offeredTools(agent).map(({ definition }) => definition),
    tool_choice: agent.toolChoice,
    text: schema && { format: { type: "json_schema", name: "output", strict: true, schema } },
  };
}

/** One model call. When streaming it yields the text as it comes. Either way it returns the reply. */
export async function* callModel(
  request: ModelRequest,
  stream: boolean,
): AsyncGenerator<{ type: "text"; delta: string }, Response> {
  if (!stream) return await client.responses.create(request);

  for await (const event of await client.responses.create({ ...request, stream })) {
    if (event.type === "response.output_text.delta") yield { type: "text", delta: event.delta };
    if (event.type === "response.completed") return event.response;
  }
  throw new Error("The stream ended before the reply was complete.");
}

/** The client adds `output_text` to an awaited reply only, so read the items themselves. */
export function textOf({ output }: Response): string {
  return output
    .flatMap((item) => (item.type === "message" ? item.content : []))
    .map((part) => (part.type === "output_text" ? part.text : part.refusal))
    .join("");
}
