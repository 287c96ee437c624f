// Watches the main thread from the loader's thread, which runs on when the main one is stuck.
import { rmSync, writeFileSync } from "node:fs";
import { Session } from "node:inspector";
import { type LastWords, lastWordsFile, MEMORY_LIMIT_MB } from "../child/last-words.ts";
import type { SourceLocation } from "./learner-error.ts";
import { HEARTBEAT_MS } from "./loader-protocol.ts";

type Locate = (url: string, line: number, column: number) => SourceLocation | undefined;

const BEATS_MISSED_IN_A_STALL = 20;

export function startWatchdog(heartbeat: Int32Array, locate: Locate): void {
  const scratchDir = process.cwd();
  const parentPid = process.ppid;
  const file = lastWordsFile(scratchDir, process.pid);
  const record = (words: LastWords): void => writeFileSync(file, JSON.stringify(words));
  let lastBeat = 0;
  let missed = 0;

  setInterval(() => {
    if (!isAlive(parentPid)) leaveWithoutTrace(scratchDir);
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
      if (!process.env.WORKBOOK_INSPECT)
        findBusyLine(locate, (at) => record({ state: "busy", at }));
    }
  }, HEARTBEAT_MS);
}

function isAlive(pid: number): boolean {
  try {
    return process.ppid === pid && process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "EPERM";
  }
}

/** The grader was killed outright, so nobody else will clean up. */
function leaveWithoutTrace(scratchDir: string): void {
  try {
    rmSync(scratchDir, { recursive: true, force: true });
    process.kill(-process.pid, "SIGKILL");
  } finally {
    process.kill(process.pid, "SIGKILL");
  }
}

function findBusyLine(locate: Locate, report: (at: SourceLocation) => void): void {
  const urls = new Map<string, string>();
  const session = new Session();
  session.connectToMainThread();
  session.on("Debugger.scriptParsed", ({ params }) => urls.set(params.scriptId, params.url));
  session.on("Debugger.paused", ({ params }) => {
    const at = params.callFrames
      .map(({ location: { scriptId, lineNumber, columnNumber = 0 } }) =>
        locate(urls.get(scriptId) ?? "", lineNumber, columnNumber),
      )
      .find(Boolean);
    if (at) report(at);
    session.post("Debugger.resume", () => session.disconnect());
  });
  session.post("Debugger.enable", () => session.post("Debugger.pause"));
}
