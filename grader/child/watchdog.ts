import { join } from "node:path";
import { Worker } from "node:worker_threads";
import { sourceMaps } from "./loader/source-maps.ts";

export const HEARTBEAT_MS = 100;

export interface WatchdogData {
  /** Bumped by the main thread for as long as its event loop turns. */
  heartbeat: Int32Array;
  parentPid: number;
  scratchDir: string;
}

/** Starts the thread that watches this one, and runs on when this one is stuck. */
export function startWatchdog(buildDir: string): void {
  const heartbeat = new Int32Array(new SharedArrayBuffer(4));
  setInterval(() => Atomics.add(heartbeat, 0, 1), HEARTBEAT_MS).unref();
  const data: WatchdogData = { heartbeat, parentPid: process.ppid, scratchDir: process.cwd() };
  const thread = new Worker(join(buildDir, "watchdog.cjs"), { workerData: data });
  thread.unref();
  sourceMaps.onAdd = (file) => thread.postMessage(file);
}
