import type { Command } from "commander";
import { labelOf, type Step, shortName } from "../course/course.ts";
import { selectStep } from "../course/select-steps.ts";
import { EXIT, UsageError } from "../errors.ts";
import { interruptSignal } from "../interrupt.ts";
import { renderJobFailure, renderWarnings } from "../report/job.ts";
import { progressLine } from "../report/progress-line.ts";
import { indent, paint } from "../report/text.ts";
import { DEFAULT_SEED } from "../runner/grader.ts";
import { type JobRun, withJobs } from "../runner/job-runner.ts";
import { resolveModule } from "../runner/learner-module.ts";
import { viewOf } from "../runner/stand-ins.ts";
import type { LiveFlags } from "../services/live/flags.ts";
import { activityOf } from "../services/trace/activity.ts";
import { offerTrace } from "../services/trace/trace-store.ts";
import { addLiveOptions } from "./live-options.ts";
import { moduleOption, seedOption } from "./options.ts";

const SCRIPT = "01-one-agent/hello-agent.ts";
const MAX_LIVE_REQUESTS = 10;
const MAX_SHOWN_CHARS = 100_000;

interface RunOptions extends LiveFlags {
  module?: string;
  seed?: number;
}

export function addRunCommand(program: Command): void {
  const command = program
    .command("run")
    .description("run step 1's hello-agent.ts against the fake model")
    .argument("[step]", "the step whose script to run", "1")
    .addOption(moduleOption())
    .addOption(seedOption());
  addLiveOptions(command, MAX_LIVE_REQUESTS).action(runScript);
}

async function runScript(name: string, options: RunOptions): Promise<void> {
  const step = selectStep(name);
  if (!SCRIPT.startsWith(`${step.id}/`)) throw noScriptIn(step);
  const module = resolveModule(options.module);
  const { realModel } = await import("../services/live/real-model.ts");
  const live = await realModel(options, MAX_LIVE_REQUESTS);
  const view = await viewOf(step, module);
  live?.announce();

  const setup = { view, seed: options.seed ?? DEFAULT_SEED };
  if (live) progressLine.show("…");
  const run = await withJobs({ setup, live, signal: interruptSignal(), onOutput: echo() }, (jobs) =>
    jobs.run("runScript", SCRIPT),
  );
  if (live && !run.output) progressLine.clear();
  // A script may end with process.exit().
  const exitCode = run.exitCode ?? (run.failure ? undefined : run.value);
  const notes =
    exitCode === undefined
      ? [`${paint.red("✗")} The script failed.\n`, renderJobFailure(shown(run), view, module), ""]
      : [...renderWarnings(run, module), ...notesOnEnding(run, exitCode)];
  const title = `${labelOf(step)}: the latest run of hello-agent.ts`;
  const trace = { title, stepId: step.id, isLive: Boolean(live), ...activityOf(run.recording) };
  if (trace.calls.length > 0) notes.push(paint.dim(offerTrace(`${shortName(step)}-run`, trace)));
  if (notes.length > 0) console.error(`\n${notes.join("\n")}`);
  process.exitCode = exitCode === 0 ? EXIT.passed : EXIT.notPassed;
}

function noScriptIn(step: Step): UsageError {
  return new UsageError(
    `${labelOf(step)} has no script. Step 1 has one: pnpm lab run 1\n` +
      "To try your routing: pnpm lab eval\nTo talk to your desk: pnpm lab chat",
  );
}

/** Passes the script's output on as it comes, up to a limit. */
function echo(): (text: string) => void {
  let room = MAX_SHOWN_CHARS;
  return (text) => {
    if (room < 0) return;
    if (room === MAX_SHOWN_CHARS) progressLine.clear();
    process.stdout.write(text.slice(0, room));
    room -= text.length;
    if (room < 0) console.error("\n… the rest of the output is left out.");
  };
}

/** The output has been shown already. */
function shown(run: JobRun): JobRun {
  if (run.isModelsFault) return { ...run, output: "" };
  const failure = run.failure && { ...run.failure, at: run.failure.at ?? { file: SCRIPT } };
  return { ...run, failure, output: "" };
}

function notesOnEnding({ output }: JobRun, exitCode: number): string[] {
  if (exitCode !== 0) return [`The script ended with exit code ${exitCode}.`];
  return output ? [] : [indent(0, "The script ran to its end, and printed nothing.")];
}
