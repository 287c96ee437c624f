import type { Recording } from "../../protocol/recording.ts";
import type { ChildWorld } from "./world.ts";

export function recordingOf({ traces, api }: ChildWorld): Recording {
  return JSON.parse(
    JSON.stringify({ traces: traces.started, spans: traces.spans, calls: api.calls }),
  );
}
