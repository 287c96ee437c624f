import { basename, dirname, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { stepById } from "../../course/course.ts";
import { stateOf } from "../../course/step-state.ts";
import { messageOf, UsageError } from "../../errors.ts";
import { writeFile } from "../../files.ts";
import { interruptSignal } from "../../interrupt.ts";
import { callerDir } from "../../paths.ts";
import { DEFAULT_SEED } from "../../runner/grader.ts";
import { withJobs } from "../../runner/job-runner.ts";
import { resolveModule } from "../../runner/learner-module.ts";
import { viewOf } from "../../runner/stand-ins.ts";
import { statePath } from "../../workspace/stored-file.ts";
import { type TracePageRenderer, tracePageOf } from "../trace/page-data.ts";
import type { TraceFile } from "../trace/trace-schema.ts";

const SESSIONS = stepById("06-sessions");

export async function writePage(
  name: string | undefined,
  trace: TraceFile,
  renderPage: TracePageRenderer,
  { out, module }: { out?: string; module?: string },
): Promise<void> {
  // A browser goes by the name, and this keeps a slip from overwriting a learner's code.
  if (out !== undefined && !/\.html?$/i.test(out)) {
    throw new UsageError(`--out must name a file that ends in .html, and "${out}" does not.`);
  }
  const file = out ? resolve(callerDir(), out) : statePath("pages", `${name ?? "5-sample"}.html`);
  const historyBudget = trace.historyBudget ?? (await currentBudget(module));
  const page = await renderPage(tracePageOf({ ...trace, historyBudget }));
  try {
    writeFile(dirname(file), basename(file), Buffer.from(page));
  } catch (error) {
    throw new UsageError(`Cannot write ${file}. ${messageOf(error)}`);
  }
  console.log(file);
  if (process.stderr.isTTY) console.error(`Open it in a browser: ${pathToFileURL(file)}`);
}

/** For a trace that was saved without one. None while step 6 is not started, or does not load. */
async function currentBudget(moduleName: string | undefined): Promise<number | undefined> {
  const module = resolveModule(moduleName);
  if ((await stateOf(SESSIONS, module.root)) !== "started") return undefined;
  const setup = { view: await viewOf(SESSIONS, module), seed: DEFAULT_SEED };
  const run = await withJobs({ setup, signal: interruptSignal() }, (jobs) =>
    jobs.run("readHistoryBudget", null),
  );
  return run.value;
}
