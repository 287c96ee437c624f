import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { performance } from "node:perf_hooks";
import { Worker } from "node:worker_threads";
import type { SourceLocation } from "../../course/learner-error.ts";
import { type LastWords, lastWordsFile, MEMORY_LIMIT_MB } from "../../protocol/last-words.ts";
import { sourceMaps } from "../stacks/source-maps.ts";
import { leaveWithoutTrace } from "./orphan.ts";
import { HEARTBEAT_MS, Vitals, type WatchdogData } from "./vitals.ts";

const vitals = new Vitals();

/**
 * Starts the thread that watches this one, and runs on when this one is stuck. It ends the process
 * when that overruns, takes too much memory, or loses its parent. `exitedAt` locates a process.exit().
 */
export function startWatchdog(buildDir: string, exitedAt?: () => SourceLocation | undefined): void {
  const scratchDir = process.cwd();
  setMemoryLimit(MEMORY_LIMIT_MB);
  setInterval(() => {
    vitals.add("heartbeats", 1);
    vitals.set("idleMs", performance.nodeTiming.idleTime);
  }, HEARTBEAT_MS).unref();

  const workerData: WatchdogData = { shared: vitals.shared, parentPid: process.ppid, scratchDir };
  const thread = new Worker(join(buildDir, "watchdog.cjs"), { workerData, env: {}, execArgv: [] });
  thread.unref();
  sourceMaps.onAdd = (file) => thread.postMessage(file);

  process.on("exit", () => {
    // An idle process ends with its channel, sooner than the thread looks.
    if (!process.connected) leaveWithoutTrace(scratchDir);
    const words: LastWords = { state: "exited", at: exitedAt?.() };
    writeFileSync(lastWordsFile(scratchDir, process.pid), JSON.stringify(words));
  });
}

export function setMemoryLimit(megabytes: number): void {
  vitals.set("memoryLimitMb", megabytes);
}

/**
 * Gives the process `limitMs` from now, of the time that it really gets. Returns the function that
 * lifts the limit, which says how much time the machine kept from the process meanwhile.
 */
export function startTimeLimit(limitMs = 0): () => number {
  const [started, gotBefore] = [performance.now(), vitals.get("gotMs")];
  vitals.set("countedMs", 0);
  vitals.set("limitMs", limitMs);
  return () => {
    vitals.set("limitMs", 0);
    return performance.now() - started - (vitals.get("gotMs") - gotBefore);
  };
}

/** Waiting for `work` is not the learner's time. Whatever their code computes meanwhile still is. */
export async function notCounting<Result>(work: Promise<Result>): Promise<Result> {
  vitals.add("excusedWaits", 1);
  try {
    return await work;
  } finally {
    vitals.add("excusedWaits", -1);
  }
}
