import type { Command } from "commander";
import { MODEL_FAULTS } from "../../fixtures/acme/brain/faults.ts";
import { UsageError } from "../errors.ts";
import type { EvalOptions } from "../services/eval/eval.ts";
import { modelFlag } from "../services/live/flags.ts";
import { addFaultOption } from "./fault-option.ts";
import { addLiveOptions, addRecordingOptions } from "./live-options.ts";
import { moduleOption, seedOption, wholeNumber } from "./options.ts";

const DEFAULT_REPEATS = 3;
const MAX_REPEATS = 100;

export function addEvalCommand(program: Command): void {
  const command = program
    .command("eval")
    .description("measure how often step 3's Triage, or your whole desk, routes rightly")
    .option("--cases <file>", "run this data set, in JSON or YAML, through your latest desk")
    .option("--repeat <k>", "runs of each message", wholeNumber(1, MAX_REPEATS), DEFAULT_REPEATS)
    .addOption(moduleOption())
    .addOption(seedOption());
  const { misroute, "empty-reason": emptyReason } = MODEL_FAULTS;
  addFaultOption(command, { misroute, "empty-reason": emptyReason });
  addLiveOptions(command, "4 for each run, or 6 with --cases");
  addRecordingOptions(command).action(evaluate);
}

async function evaluate(options: EvalOptions): Promise<void> {
  const flag = modelFlag(options);
  if (flag && options.fault) throw new UsageError(`--fault needs the fake API, and not ${flag}.`);
  await (await import("../services/eval/eval.ts")).evaluate(options);
}
