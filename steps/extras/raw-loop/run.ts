import OpenAI from "openai";
import { InvalidOutputError, MaxTurnsExceededError, UnknownToolError } from "./errors";
import type { Agent, RunEvent, RunOptions, RunResult } from "./types";

const MODEL = process.env.OPENAI_MODEL ?? "gpt-5.6-luna";

// TODO (stage 2): ask the model, answer its calls, and repeat until it makes none.
// TODO (stage 3): make that loop an async generator, which run and runStreamed share.
// TODO (stage 4): offer each handoff as a tool, and change the agent when one is called.
// TODO (stage 5): ask for the agent's outputType, and parse the answer with it.

export async function run<Context>(
  agent: Agent<Context>,
  input: string,
  options: RunOptions<Context> = {},
): Promise<RunResult<Context>> {
  throw new Error("TODO: run the loop to its end in run");
}

export function runStreamed<Context>(
  agent: Agent<Context>,
  input: string,
  options: RunOptions<Context> = {},
): AsyncIterable<RunEvent<Context>> {
  throw new Error("TODO: yield the loop's events in runStreamed");
}
