// Connects the process's globals (fetch, tracing, output, stray errors) to one world at a time.

import { AsyncLocalStorage, AsyncResource } from "node:async_hooks";
import type { TracingProcessor } from "@openai/agents";
import { LearnerError } from "../../course/learner-error.ts";
import { explainError } from "../stacks/explain-error.ts";
import { noteGlobals } from "./globals.ts";
import { watchTimers } from "./learner-clock.ts";
import { interceptRequests } from "./network.ts";
import { observeSdk, resetSdk } from "./sdk.ts";
import type { Activity } from "./trail.ts";
import type { ChildWorld } from "./world.ts";

/** Work that outlives its check stays in that check's world, and cannot sway the next. */
const storage = new AsyncLocalStorage<Activity & { world?: ChildWorld }>();
const environment = { ...process.env };
const outsideAnyRun = new AsyncResource("scratch-world");
const removeNewGlobals = noteGlobals();
let newest: ChildWorld | undefined;

const current = (): ChildWorld | undefined => storage.getStore()?.world ?? newest;

/** The run and the tool that the running code is part of. */
export function currentActivity(): Activity {
  return storage.getStore() ?? {};
}

const processor: TracingProcessor = {
  onTraceStart: async (trace) => void current()?.traces.started.push(trace),
  onSpanStart: async (span) => void current()?.traces.spans.push(span),
  onTraceEnd: async () => {},
  onSpanEnd: async () => {},
  shutdown: async () => {},
  forceFlush: async () => {},
};

/** Called once a process. */
export function installWorlds(): void {
  watchTimers();
  interceptRequests(
    async (request) => current()?.answer(request) ?? Response.error(),
    (address) => current()?.blockedUrls.push(address),
  );
  observeSdk({
    processor,
    tracker: {
      trail: () => current()?.trail,
      during: (activity, work) => storage.run({ ...storage.getStore(), ...activity }, work),
    },
    onToolError(name, error) {
      const world = current();
      world?.noteToolError(name, explainError(error, world.view));
    },
  });
  copyOutput(process.stdout);
  copyOutput(process.stderr);
  process.on("unhandledRejection", (error) =>
    interrupt(error, "A promise was rejected and nothing handled it. Is an `await` missing?"),
  );
  process.on("uncaughtException", (error) =>
    interrupt(error, "An error was thrown in a timer or callback, where nothing could catch it."),
  );
}

export function enterWorld<Result>(world: ChildWorld, work: () => Result): Result {
  newest = world;
  for (const name of Object.keys(process.env)) delete process.env[name];
  Object.assign(process.env, environment, { DOCS_VECTOR_STORE_ID: world.docsStoreId });
  removeNewGlobals();
  resetSdk();
  return storage.run({ world }, work);
}

/** Works in another world while a check goes on, outside its run and its trace. */
export function visitWorld<Result>(world: ChildWorld, work: () => Result): Result {
  return outsideAnyRun.runInAsyncScope(() => storage.run({ world }, work));
}

function interrupt(error: unknown, what: string): void {
  const world = current();
  if (!world) throw error;
  const problem = explainError(error, world.view);
  const text = problem.kind
    ? problem.text
    : `${what} Node ends a process for that.\n${problem.text}`;
  world.interrupt(new LearnerError(text, problem));
}

function copyOutput(stream: NodeJS.WriteStream): void {
  // Queued output would pile up in memory during a loop that never yields.
  (stream as { _handle?: { setBlocking?(on: boolean): void } })._handle?.setBlocking?.(true);
  const write = stream.write.bind(stream) as (...args: unknown[]) => boolean;
  stream.write = (...args: unknown[]): boolean => {
    current()?.notePrinted(String(args[0]));
    return write(...args);
  };
}
