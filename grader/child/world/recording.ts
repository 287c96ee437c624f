import type { Recording } from "../../protocol/recording.ts";
import type { ChildWorld } from "./world.ts";

export function recordingOf({ traces, api }: ChildWorld): Recording {
  const started = traces.started.map((trace) => ({
    ...trace.toJSON(),
    message: traces.messages.get(trace),
  }));
  return JSON.parse(JSON.stringify({ traces: started, spans: traces.spans, calls: api.calls }));
}
