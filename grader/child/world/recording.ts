import type { Recording } from "../../protocol/recording.ts";
import type { World } from "./world.ts";

export function recordingOf({ traces, api }: World): Recording {
  return JSON.parse(
    JSON.stringify({ traces: traces.started, spans: traces.spans, calls: api.calls }),
  );
}
