import type { ResponseFunctionToolCall } from "openai/resources/responses/responses";
import { type OfferedTool, offeredTools } from "./agent";
import { InvalidOutputError, MaxTurnsExceededError, UnknownToolError } from "./errors";
import { callModel, requestFor, textOf } from "./model";
import type { Agent, Item, RunEvent, RunOptions, RunResult, Usage } from "./types";

const DEFAULT_MAX_TURNS = 10;

function toolFor<Context>(agent: Agent<Context>, name: string): OfferedTool<Context> {
  const found = offeredTools(agent).find(({ definition }) => definition.name === name);
  if (!found) throw new UnknownToolError(`${agent.name} has no tool named ${name}.`);
  return found;
}

/** Runs one reply's calls at once, and says who takes over if one of them was a handoff. */
async function answerCalls<Context>(
  agent: Agent<Context>,
  calls: ResponseFunctionToolCall[],
  context: Context,
): Promise<{ outputs: Item[]; target?: Agent<Context> }> {
  // Every tool is found before any runs, so an unknown one leaves no work half done.
  const jobs = calls.map((call) => ({ call, tool: toolFor(agent, call.name) }));
  const outputs = jobs.map(async ({ call, tool }): Promise<Item> => {
    const output = await tool.invoke(call.arguments, context);
    return { type: "function_call_output", call_id: call.call_id, output };
  });
  const target = jobs.find(({ tool }) => tool.target)?.tool.target;
  return { outputs: await Promise.all(outputs), target };
}

function parseOutput<Context>({ name, outputType }: Agent<Context>, text: string): unknown {
  if (!outputType) return text;
  try {
    return outputType.parse(JSON.parse(text));
  } catch (cause) {
    throw new InvalidOutputError(`${name}'s answer does not fit its outputType.`, { cause });
  }
}

/** The one loop: ask the model, answer its calls, and stop when it makes none. */
async function* loop<Context>(
  firstAgent: Agent<Context>,
  input: string,
  { context, maxTurns = DEFAULT_MAX_TURNS }: RunOptions<Context>,
  stream: boolean,
): AsyncGenerator<RunEvent<Context>> {
  const newItems: Item[] = [];
  const usage: Usage = { requests: 0, inputTokens: 0, outputTokens: 0 };
  let agent = firstAgent;
  let hasCalledTools = false;

  function* record(items: Item[]): Generator<RunEvent<Context>> {
    newItems.push(...items);
    for (const item of items) yield { type: "item", item };
  }

  while (usage.requests < maxTurns) {
    const request = requestFor(agent, [{ role: "user", content: input }, ...newItems]);
    // Left at "required", the model could never give its final answer.
    if (hasCalledTools && request.tool_choice === "required") request.tool_choice = "auto";

    const response = yield* callModel(request, stream);
    usage.requests += 1;
    usage.inputTokens += response.usage?.input_tokens ?? 0;
    usage.outputTokens += response.usage?.output_tokens ?? 0;
    yield* record(response.output as Item[]);

    const calls = response.output.filter((item) => item.type === "function_call");
    if (calls.length === 0) {
      const finalOutput = parseOutput(agent, textOf(response));
      yield { type: "done", result: { finalOutput, newItems, lastAgent: agent, usage } };
      return;
    }
    const { outputs, target } = await answerCalls(agent, calls, context as Context);
    yield* record(outputs);
    hasCalledTools = !target;
    agent = target ?? agent;
  }
  throw new MaxTurnsExceededError(`There was no final answer after ${maxTurns} turns.`);
}

export async function run<Context>(
  agent: Agent<Context>,
  input: string,
  options: RunOptions<Context> = {},
): Promise<RunResult<Context>> {
  for await (const event of loop(agent, input, options, false)) {
    if (event.type === "done") return event.result;
  }
  throw new Error("The loop ended without a result.");
}

export function runStreamed<Context>(
  agent: Agent<Context>,
  input: string,
  options: RunOptions<Context> = {},
): AsyncIterable<RunEvent<Context>> {
  return loop(agent, input, options, true);
}
