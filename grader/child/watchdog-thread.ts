// Watches the main thread for a stall, runaway memory, and the loss of its parent.
import { rmSync, writeFileSync } from "node:fs";
import { parentPort, workerData } from "node:worker_threads";
import type { SourceLocation } from "../course/learner-error.ts";
import { type LastWords, lastWordsFile, MEMORY_LIMIT_MB } from "../protocol/last-words.ts";
import { sourceMaps } from "./loader/source-maps.ts";
import { isParentAlive, leaveWithoutTrace } from "./orphan.ts";
import { HEARTBEAT_MS, type WatchdogData } from "./watchdog.ts";

const BEATS_MISSED_IN_A_STALL = 20;

parentPort?.on("message", (file) => sourceMaps.add(file));
watch(workerData);

function watch({ heartbeat, parentPid, scratchDir }: WatchdogData): void {
  const file = lastWordsFile(scratchDir, process.pid);
  const record = (words: LastWords): void => writeFileSync(file, JSON.stringify(words));
  let lastBeat = 0;
  let missed = 0;

  setInterval(() => {
    if (!isParentAlive(parentPid)) leaveWithoutTrace(scratchDir);
    if (process.memoryUsage.rss() > MEMORY_LIMIT_MB * 2 ** 20) {
      record({ state: "out-of-memory" });
      process.kill(process.pid, "SIGKILL");
    }
    const beat = Atomics.load(heartbeat, 0);
    if (beat !== lastBeat && missed >= BEATS_MISSED_IN_A_STALL) rmSync(file, { force: true });
    missed = beat === lastBeat ? missed + 1 : 0;
    lastBeat = beat;
    if (missed === BEATS_MISSED_IN_A_STALL) {
      record({ state: "busy" });
      // With a debugger attached, a stall is a breakpoint.
      if (!process.env.WORKBOOK_INSPECT) findBusyLine((at) => record({ state: "busy", at }));
    }
  }, HEARTBEAT_MS);
}

function findBusyLine(report: (at: SourceLocation) => void): void {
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
    if (at) report({ file: at.path, line: at.line });
    session.post("Debugger.resume", () => session.disconnect());
  });
  session.post("Debugger.enable", () => session.post("Debugger.pause"));
}
