import type { RunStreamEvent } from "@openai/agents";
import type { RunEvent } from "./types";

export const STREAM_HEADERS = {
  "content-type": "text/event-stream",
  "cache-control": "no-store",
  // Or nginx would collect the events and send them in one piece.
  "x-accel-buffering": "no",
};

/**
 * What a customer may see of one of the SDK's events. Each field is copied by name, because the
 * SDK's own events hold prompts, arguments and the tools' raw output.
 */
export function publicEvent(event: RunStreamEvent): RunEvent | undefined {
  if (event.type === "raw_model_stream_event") {
    const { data } = event;
    return data.type === "output_text_delta" ? { type: "text", delta: data.delta } : undefined;
  }
  if (event.type !== "run_item_stream_event") return undefined;

  const { item } = event;
  if (item.type === "handoff_output_item") return { type: "handoff", to: item.targetAgent.name };
  if (item.type === "tool_call_item" && item.rawItem.type === "function_call") {
    return { type: "tool", name: item.rawItem.name, state: "started" };
  }
  if (item.type === "tool_call_output_item" && item.rawItem.type === "function_call_result") {
    return { type: "tool", name: item.rawItem.name, state: "finished" };
  }
  return undefined;
}
