import { resolve } from "node:path";
import { asUsageError } from "../../data-files.ts";
import { UsageError } from "../../errors.ts";
import { callerDir } from "../../paths.ts";
import type { RecordingFlags } from "./flags.ts";
import { LiveApi, type RealModel } from "./live-api.ts";
import { recorded, replayed } from "./recorded.ts";
import { hostedServer } from "./server/hosted.ts";
import { localServer } from "./server/local.ts";

export type { RealModel };

/** The model that a command's options choose. Undefined for the fake's. */
export async function realModel(
  flags: RecordingFlags,
  defaultMaxRequests: number,
): Promise<RealModel | undefined> {
  const problem = conflictIn(flags);
  if (problem) throw new UsageError(problem);
  const { live, local, record, replay, exportTraces = false } = flags;
  if (replay !== undefined) return asUsageError(() => replayed(resolve(callerDir(), replay)));
  if (!live && !local) return undefined;

  const server = await (local ? localServer(local) : hostedServer());
  const maxRequests = flags.maxRequests ?? (local ? Infinity : defaultMaxRequests);
  const api = new LiveApi(server, { maxRequests, exportTraces });
  if (record === undefined) return api;
  return asUsageError(() => recorded(api, resolve(callerDir(), record)));
}

function conflictIn(flags: RecordingFlags): string | undefined {
  const { live, local, record, replay, maxRequests, exportTraces } = flags;
  if (live && local)
    return "Choose one of --local, which is free, and --live, which uses your key.";
  if (replay !== undefined && (live || local || record !== undefined)) {
    return "--replay runs offline, so it cannot go with --live, --local or --record.";
  }
  if (exportTraces && !live) return "--export-traces needs --live.";
  if (live || local) return undefined;
  if (maxRequests !== undefined) return "--max-requests needs --live or --local.";
  return record === undefined ? undefined : "--record needs --live or --local.";
}
