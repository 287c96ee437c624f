import OpenAI from "openai";
import { InvalidOutputError, MaxTurnsExceededError, UnknownToolError } from "./errors";
import type { Agent, RunEvent, RunOptions, RunResult } from "./types";

const MODEL = process.env.OPENAI_MODEL ?? "gpt-5.6-luna";

// TODO: write the loop once, and put both entry points on it.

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
