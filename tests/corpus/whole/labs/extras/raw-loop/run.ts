import OpenAI from "openai";
import type { FunctionTool, Response } from "openai/resources/responses/responses";
import { handoffName } from "./agent";
import { InvalidOutputError, MaxTurnsExceededError, UnknownToolError } from "./errors";
import { strictSchema } from "./tool";
import type { Agent, Item, RunEvent, RunOptions, RunResult } from "./types";

const MODEL = process.env.OPENAI_MODEL ?? "gpt-5.6-luna";

function settings<C>(agent: Agent<C>, hasCalled: boolean) {
  const tools: FunctionTool[] = [
    ...agent.tools.map((t) => t.definition),
    ...agent.handoffs.map((to) => ({
      type: "function" as const,
      name: handoffName(to),
      description: to.handoffDescription ?? `Hand over to ${to.name}.`,
      parameters: { type: "object", properties: {}, required: [], additionalProperties: false },
      strict: true,
    })),
  ];
  const choice = agent.toolChoice === "required" && hasCalled ? "auto" : agent.toolChoice;
  return {
    model: MODEL,
    instructions: agent.instructions,
    ...(tools.length > 0 && { tools, tool_choice: choice }),
    ...(agent.outputType && {
      text: {
        format: {
          type: "json_schema" as const,
          name: "answer",
          strict: true,
          schema: strictSchema(agent.outputType),
        },
      },
    }),
  };
}

function finalOf<C>(agent: Agent<C>, response: Response): unknown {
  const text = response.output
    .flatMap((item) => (item.type === "message" ? item.content : []))
    .map((part) => (part.type === "output_text" ? part.text : ""))
    .join("");
  if (!agent.outputType) return text;
  try {
    return agent.outputType.parse(JSON.parse(text));
  } catch (cause) {
    throw new InvalidOutputError(`${agent.name} gave an unusable answer`, { cause });
  }
}

async function* loop<C>(
  agent: Agent<C>,
  text: string,
  options: RunOptions<C>,
  stream: boolean,
): AsyncGenerator<RunEvent<C>> {
  const client = new OpenAI();
  const { maxTurns = 10 } = options;
  const newItems: Item[] = [];
  const usage = { requests: 0, inputTokens: 0, outputTokens: 0 };
  let hasCalled = false;
  while (usage.requests < maxTurns) {
    const body = {
      ...settings(agent, hasCalled),
      input: [{ role: "user" as const, content: text }, ...newItems],
    };
    let response: Response | undefined;
    if (stream) {
      for await (const event of await client.responses.create({ ...body, stream: true })) {
        if (event.type === "response.output_text.delta") yield { type: "text", delta: event.delta };
        if (event.type === "response.completed" || event.type === "response.incomplete")
          response = event.response;
      }
    } else response = await client.responses.create(body);
    if (!response) throw new Error("The stream ended with no reply.");
    usage.requests++;
    usage.inputTokens += response.usage?.input_tokens ?? 0;
    usage.outputTokens += response.usage?.output_tokens ?? 0;
    for (const item of response.output as Item[]) {
      newItems.push(item);
      yield { type: "item", item };
    }
    const calls = response.output.filter((item) => item.type === "function_call");
    if (calls.length === 0) {
      yield {
        type: "done",
        result: { finalOutput: finalOf(agent, response), newItems, lastAgent: agent, usage },
      };
      return;
    }
    hasCalled = true;
    let next: Agent<C> | undefined;
    for (const call of calls) {
      const tool = agent.tools.find((t) => t.definition.name === call.name);
      const target = agent.handoffs.find((to) => handoffName(to) === call.name);
      let output: string;
      if (tool) output = await tool.invoke(call.arguments, options.context as C);
      else if (target) {
        next ??= target;
        output = `${next.name} has the conversation now.`;
      } else throw new UnknownToolError(`${agent.name} has no tool ${call.name}`);
      const item: Item = { type: "function_call_output", call_id: call.call_id, output };
      newItems.push(item);
      yield { type: "item", item };
    }
    if (next) [agent, hasCalled] = [next, false];
  }
  throw new MaxTurnsExceededError(`No answer in ${maxTurns} turns`);
}

export async function run<Context>(
  agent: Agent<Context>,
  input: string,
  options: RunOptions<Context> = {},
): Promise<RunResult<Context>> {
  for await (const event of loop(agent, input, options, false))
    if (event.type === "done") return event.result;
  throw new Error("unreachable");
}

export function runStreamed<Context>(
  agent: Agent<Context>,
  input: string,
  options: RunOptions<Context> = {},
): AsyncIterable<RunEvent<Context>> {
  return loop(agent, input, options, true);
}
