// Keeps the main thread's clock, and watches for runaway memory and the loss of its parent.
import { writeFileSync } from "node:fs";
import { parentPort, workerData } from "node:worker_threads";
import type { SourceLocation } from "../../course/learner-error.ts";
import { type LastWords, lastWordsFile } from "../../protocol/last-words.ts";
import { sourceMaps } from "../stacks/source-maps.ts";
import { isParentAlive, leaveWithoutTrace } from "./orphan.ts";
import { HEARTBEAT_MS, type Interval, timeGotIn, Vitals, type WatchdogData } from "./vitals.ts";

/** A thread whose event loop has not turned for this long is stuck. */
const STALL_MS = 2_000;

/** What watching itself takes between two looks, at most. */
const OWN_CPU_MS = 3;

/** Of the memory limit: where a busy line is looked for, and how far that may overshoot. */
const SUSPECT_MEMORY_SHARE = 0.5;
const MOST_MEMORY_SHARE = 1.5;
const MOST_LOOKS_OVER_MEMORY = 10;

const { shared, parentPid, scratchDir }: WatchdogData = workerData;
const vitals = new Vitals(shared);
let last = readings();
let lastBeat = 0;
let stalledMs = 0;
let busy: { at?: SourceLocation; isPending: boolean } | undefined;
let looksOverMemory = 0;
let hasLearnersCode = false;

parentPort?.on("message", (file) => {
  sourceMaps.add(file);
  hasLearnersCode = true;
});
setInterval(() => {
  if (!isParentAlive(parentPid)) leaveWithoutTrace(scratchDir);
  keepTime();
  watchMemory();
}, HEARTBEAT_MS);

function watchMemory(): void {
  const share = process.memoryUsage.rss() / (vitals.get("memoryLimitMb") * 2 ** 20);
  // Finding the line takes a moment, in which a hog goes on growing.
  if (share > SUSPECT_MEMORY_SHARE && stalledMs > 0 && hasLearnersCode) lookAtBusyLine();
  if (share <= 1) return;
  if (busy?.isPending && share < MOST_MEMORY_SHARE && ++looksOverMemory < MOST_LOOKS_OVER_MEMORY)
    return;
  die({ state: "out-of-memory", at: busy?.at });
}

function lookAtBusyLine(): void {
  if (busy) return;
  const found = { isPending: true };
  busy = found;
  findBusyLine((at) => Object.assign(found, { at, isPending: false }));
}

function keepTime(): void {
  const now = readings();
  const cpuMs = now.cpuMs - last.cpuMs;
  const got = timeGotIn({
    wallMs: now.wallMs - last.wallMs,
    cpuMs,
    idleMs: now.idleMs - last.idleMs,
  });
  last = now;
  vitals.add("gotMs", got);
  const beat = vitals.get("heartbeats");
  stalledMs = beat === lastBeat ? stalledMs + got : 0;
  lastBeat = beat;
  if (stalledMs === 0) busy = undefined;
  const isExcused = vitals.get("excusedWaits") > 0 && stalledMs < STALL_MS;
  vitals.add("countedMs", isExcused ? Math.max(0, Math.min(got, cpuMs - OWN_CPU_MS)) : got);

  const limitMs = vitals.get("limitMs");
  if (limitMs === 0) return;
  const leftMs = limitMs - vitals.get("countedMs");
  if (leftMs <= 0) die({ state: "overrun", limitMs, wasBusy: Boolean(busy), at: busy?.at });
  if (stalledMs >= STALL_MS && leftMs <= limitMs / 2) lookAtBusyLine();
}

function readings(): Interval {
  const { user, system } = process.cpuUsage();
  return { wallMs: performance.now(), cpuMs: (user + system) / 1000, idleMs: vitals.get("idleMs") };
}

function die(words: LastWords): void {
  writeFileSync(lastWordsFile(scratchDir, process.pid), JSON.stringify(words));
  process.kill(process.pid, "SIGKILL");
}

function findBusyLine(report: (at?: SourceLocation) => void): void {
  const urls = new Map<string, string>();
  const session = new (process.getBuiltinModule("node:inspector").Session)();
  session.connectToMainThread();
  session.on("Debugger.scriptParsed", ({ params }) => urls.set(params.scriptId, params.url));
  session.on("Debugger.paused", ({ params }) => {
    const at = params.callFrames
      .map(({ location: { scriptId, lineNumber, columnNumber = 0 } }) =>
        sourceMaps.original(urls.get(scriptId) ?? "", {
          line: lineNumber + 1,
          column: columnNumber + 1,
        }),
      )
      .find((place) => place && !place.isStandIn);
    report(at && { file: at.path, line: at.line });
    session.post("Debugger.resume", () => session.disconnect());
  });
  session.post("Debugger.enable", () => session.post("Debugger.pause"));
}
