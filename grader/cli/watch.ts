import type { Command } from "commander";
import { selectPlace } from "../course/select-steps.ts";
import { EXIT } from "../errors.ts";
import { wasInterrupted } from "../interrupt.ts";
import { withGrader } from "../runner/grader.ts";
import { resolveModule } from "../runner/learner-module.ts";
import { databaseUrlOption, moduleOption, stepArgument } from "./options.ts";
import { status } from "./status.ts";

interface WatchFlags {
  module?: string;
  poll?: boolean;
  databaseUrl?: string;
}

const KEYS = `
Keys:
  t  the lesson, or the checks    n  the next stage        r  check again
  h  a hint                       p  the stage before      l  list the steps
  a  a question's answer          N  the next step         q  quit
  d  a lesson's folded details    s  copy your handle-message.ts into this step
  The up and down arrows scroll.`;

export function addWatchCommand(program: Command): void {
  program
    .command("watch")
    .description("grade on every save (what `lab` alone starts)")
    .addArgument(stepArgument())
    .option("--poll", "look for saves four times a second: for WSL and network drives")
    .addOption(moduleOption())
    .addOption(databaseUrlOption())
    .addHelpText("after", KEYS)
    .action(watchCommand);
}

/** `lab` with no command. A script that calls it must not be left waiting. */
export async function bareLab(): Promise<void> {
  if (process.stdin.isTTY && process.stdout.isTTY) return watchCommand(undefined, {});
  await status();
  console.log("For the commands: pnpm lab --help");
}

async function watchCommand(name: string | undefined, flags: WatchFlags): Promise<void> {
  const place = name === undefined ? undefined : selectPlace(name);
  const options = { module: resolveModule(flags.module), ...place, poll: Boolean(flags.poll) };
  const [{ watch }, { renderProgressBar }] = await Promise.all([
    import("../services/watch/watch.ts"),
    import("../services/progress/status-text.ts"),
  ]);
  const { standings } = await withGrader({ databaseUrl: flags.databaseUrl }, (grader) =>
    watch(grader, options),
  );
  console.log(renderProgressBar(standings));
  if (wasInterrupted()) process.exitCode = EXIT.interrupted;
}
