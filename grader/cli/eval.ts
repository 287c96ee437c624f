import { type Command, InvalidArgumentError, Option } from "commander";
import { MODEL_FAULTS } from "../../fixtures/acme/brain/faults.ts";
import { UsageError } from "../errors.ts";
import type { EvalOptions } from "../services/eval/options.ts";
import { modelFlag } from "../services/live/flags.ts";
import { addFaultOption } from "./fault-option.ts";
import { addLiveOptions, addRecordingOptions } from "./live-options.ts";
import { moduleOption, seedOption, wholeNumber } from "./options.ts";

const DEFAULT_REPEATS = 3;
const MAX_REPEATS = 100;
/** The options that make runs, which --compare does not. */
const RUNNING = [
  ...["step", "cases", "repeat", "save", "fresh", "against", "fault", "seed"],
  ...["live", "local", "maxRequests", "exportTraces", "record", "replay"],
];

export function addEvalCommand(program: Command): void {
  const command = program
    .command("eval")
    .description("measure step 3's Triage, your whole desk or a lab's, and compare two versions")
    .option("--cases <file>", "run this data set, in JSON or YAML, through your latest desk")
    .option("--step <lab>", "run a lab's cases through its desk, and judge them with your scorers")
    .option("--repeat <k>", "runs of each message", wholeNumber(1, MAX_REPEATS), DEFAULT_REPEATS)
    .option("--dev", "leave out the held-out cases")
    .option("--show-held-out", "show the runs of held-out cases, and not only their rates")
    .option("--save <name>", "keep the runs under this name, or add to those that it has", evalName)
    .option("--fresh", "start again, and do not use runs that were kept")
    .option("--against <name>", "compare this version with a saved one", evalName)
    .addOption(
      new Option("--compare <names...>", "compare two saved versions, and run nothing")
        .argParser((name, names: string[] = []) => [...names, evalName(name)])
        .conflicts(RUNNING),
    )
    .addOption(moduleOption())
    .addOption(seedOption());
  const { misroute, "empty-reason": emptyReason } = MODEL_FAULTS;
  addFaultOption(command, { misroute, "empty-reason": emptyReason });
  addLiveOptions(command, "4 for each run, or 6 with --cases");
  addRecordingOptions(command).action(evaluate);
}

/** It names a folder, and some file systems ignore case. */
function evalName(value: string): string {
  if (/^[a-z\d][\w-]{0,39}$/i.test(value)) return value.toLowerCase();
  throw new InvalidArgumentError(
    "A name has up to 40 letters, digits, - or _, and starts with a letter or a digit.",
  );
}

async function evaluate(flags: Omit<EvalOptions, "renderPage">): Promise<void> {
  const flag = modelFlag(flags);
  if (flag && flags.fault) throw new UsageError(`--fault needs the fake API, and not ${flag}.`);
  if (flags.save !== undefined && flags.save === flags.against) {
    throw new UsageError("--save and --against need different names.");
  }
  const options: EvalOptions = {
    ...flags,
    renderPage: async (page) => (await import("../web/saved-pages.ts")).renderComparisonPage(page),
  };
  if (!flags.compare) return (await import("../services/eval/eval.ts")).evaluate(options);

  const [before, after, ...more] = flags.compare;
  if (!before || !after || more.length > 0 || before === after) {
    throw new UsageError("--compare takes two different names: --compare before after");
  }
  await (await import("../services/eval/compare-saved.ts")).compareSaved([before, after], options);
}
