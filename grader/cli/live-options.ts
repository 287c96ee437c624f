import type { Command } from "commander";
import { wholeNumber } from "./options.ts";

export function addLiveOptions(command: Command, defaultCap: string | number): Command {
  return command
    .option("--live", "spend money: use the real API, or the one at OPENAI_BASE_URL")
    .option(
      "--max-requests <n>",
      `with --live, stop after this many requests (default: ${defaultCap})`,
      wholeNumber(1),
    )
    .option("--export-traces", "with --live, send the traces to that API too");
}

export function addRecordingOptions(command: Command): Command {
  return command
    .option("--record <file>", "with --live, keep the requests and replies in this file")
    .option("--replay <file>", "answer from a recording, offline");
}
