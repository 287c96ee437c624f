import { type Command, Option } from "commander";
import { wholeNumber } from "./options.ts";

export function localOption(
  description = "use a model on this machine, for free: Ollama, llama.cpp or LM Studio",
): Option {
  return new Option("--local [url]", description).argParser((url) => url || true);
}

export function addLiveOptions(command: Command, defaultCap: string | number): Command {
  return command
    .addOption(localOption())
    .option("--live", "spend money: use the real API, or the one at OPENAI_BASE_URL")
    .option(
      "--max-requests <n>",
      `stop after this many requests to a real model (default with --live: ${defaultCap})`,
      wholeNumber(1),
    )
    .option("--export-traces", "with --live, send the traces to that API too");
}

export function addRecordingOptions(command: Command): Command {
  return command
    .option("--record <file>", "keep a real model's requests and replies in this file")
    .option("--replay <file>", "answer from a recording, offline");
}
