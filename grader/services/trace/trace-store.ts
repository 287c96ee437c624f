import { messageOf } from "../../errors.ts";
import { indent } from "../../report/text.ts";
import {
  readStored,
  removeStored,
  statePath,
  storedNames,
  writeStored,
} from "../../workspace/stored-file.ts";
import type { TraceFile } from "./trace-schema.ts";

const TRACE_VERSION = 1;

export type NewTrace = Omit<TraceFile, "version" | "savedAt">;

export function traceFileOf(trace: NewTrace): TraceFile {
  return { ...trace, version: TRACE_VERSION, savedAt: new Date().toISOString() };
}

export function saveTrace(name: string, trace: NewTrace): void {
  writeStored(fileOf(name), traceFileOf(trace));
}

/** Saves a trace that a command can do without, and says how to see it or why it was not saved. */
export function offerTrace(name: string, trace: NewTrace): string {
  try {
    saveTrace(name, trace);
    return `To see what the model was sent: pnpm lab trace ${name}`;
  } catch (error) {
    return indent(0, `The trace was not saved. ${messageOf(error)}`);
  }
}

/** Gives the name when the trace could be saved. */
export function trySaveTrace(name: string, trace: NewTrace): string | undefined {
  try {
    saveTrace(name, trace);
    return name;
  } catch {
    return undefined;
  }
}

export function removeTrace(name: string): void {
  removeStored(fileOf(name), TRACE_VERSION);
}

export async function readTrace(name: string): Promise<TraceFile> {
  const { traceFileSchema } = await import("./trace-schema.ts");
  return readStored(fileOf(name), TRACE_VERSION, traceFileSchema);
}

export function traceNames(): string[] {
  return storedNames(statePath("traces")).sort((a, b) =>
    a.localeCompare(b, "en", { numeric: true }),
  );
}

function fileOf(name: string): string {
  return statePath("traces", `${name}.json`);
}
