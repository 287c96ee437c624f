import { labelOf } from "../../course/course.ts";
import { EXIT, messageOf, UsageError } from "../../errors.ts";
import { interruptSignal } from "../../interrupt.ts";
import { renderJobFailure, renderWarnings } from "../../report/job.ts";
import { progressLine } from "../../report/progress-line.ts";
import { indent, paint } from "../../report/text.ts";
import { DEFAULT_SEED } from "../../runner/grader.ts";
import { resolveModule } from "../../runner/learner-module.ts";
import { plainText } from "../../runner/processes/output-log.ts";
import { recordNames } from "../conversation/record.ts";
import { isPlaygroundName } from "../conversation/settings.ts";
import type { TracePageRenderer } from "../trace/page-data.ts";
import type { TraceFile } from "../trace/trace-schema.ts";
import { readTrace, traceFileOf, traceNames } from "../trace/trace-store.ts";
import { holdSampleConversation, noteOnSample } from "./sample-conversation.ts";
import { renderTraces } from "./terminal-trace.ts";

export interface TraceOptions {
  web?: boolean;
  /** Given with `web`. */
  renderPage?: TracePageRenderer;
  out?: string;
  list?: boolean;
  module?: string;
  seed?: number;
}

export async function showTrace(name: string | undefined, options: TraceOptions): Promise<void> {
  if (options.list) return console.log(indent(0, await listTraces()));
  if (name === undefined) return showSample(options);
  const found = await findTrace(name);
  await show(found, await readTrace(found), options);
}

async function showSample(options: TraceOptions): Promise<void> {
  const module = resolveModule(options.module);
  const { seed = DEFAULT_SEED } = options;
  progressLine.show("Holding a billing conversation…");
  const sample = await holdSampleConversation({ module, seed, signal: interruptSignal() });
  progressLine.clear();

  const { desk, activity, runs } = sample;
  const title = `A billing conversation with ${labelOf(desk.step).toLowerCase()}'s desk`;
  // With --web, standard output has the page's path and nothing else.
  const say = options.web ? console.error : console.log;
  const note = noteOnSample(sample);
  if (note) say(`${indent(0, note)}\n`);
  const failed = runs.find(({ failure }) => failure);
  if (!failed || activity.calls.length > 0) {
    const file = traceFileOf({ title, stepId: desk.step.id, isLive: false, ...activity });
    await show(undefined, file, options);
  }
  const answered = runs.filter((run) => run !== failed);
  for (const warning of new Set(answered.flatMap((run) => renderWarnings(run, module)))) {
    say(warning);
  }
  if (!failed) return;
  say(`\n${paint.red("✗")} The conversation stopped at message ${runs.length}.\n`);
  say(renderJobFailure(failed, desk.view, module));
  process.exitCode = EXIT.notPassed;
}

async function show(
  name: string | undefined,
  file: TraceFile,
  options: TraceOptions,
): Promise<void> {
  if (options.renderPage) {
    const { writePage } = await import("./write-page.ts");
    return writePage(name, file, options.renderPage, options);
  }
  const closing = [
    paint.level > 0 && `Text in ${paint.cyan("this colour")} was written by the SDK, not by you.`,
    `For each request in full: ${["pnpm lab trace", name, "--web"].filter(Boolean).join(" ")}`,
  ];
  const blocks = [
    paint.bold(indent(0, plainText(file.title))),
    // A drill's bug often shows only in what the model was sent.
    renderTraces(file, Boolean(file.transcript)) ||
      "No trace was started, and no model was called.",
    indent(0, closing.filter(Boolean).join("\n")),
  ];
  console.log(blocks.join("\n\n"));
}

/** A check's id will do without its step's number, when only one step has saved it. "playground" is the latest step's. */
async function findTrace(name: string): Promise<string> {
  const names = traceNames();
  const wanted = name.toLowerCase();
  const latest =
    wanted === "playground" &&
    recordNames().find((one) => isPlaygroundName(one) && names.includes(one));
  if (latest) return latest;
  if (names.includes(wanted)) return wanted;
  const [only, ...others] = names.filter((saved) => saved.replace(/^\d+-/, "") === wanted);
  if (only && others.length === 0) return only;
  throw new UsageError(`There is no saved trace named "${name}".\n${await listTraces()}`);
}

async function listTraces(): Promise<string> {
  const lines: string[] = [];
  for (const name of traceNames()) {
    const title = await readTrace(name).then((file) => file.title, messageOf);
    lines.push(`  ${name}`, `      ${plainText(title)}`);
  }
  return lines.length > 0
    ? ["The saved traces are:", ...lines].join("\n")
    : "None is saved yet. Chats and failed checks leave one each.\nFor step 5's conversation, give no name: pnpm lab trace";
}
