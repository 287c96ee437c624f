import { NOT_ANSWERED } from "./activity.ts";
import { isHandoffTool } from "./labels.ts";
import type { Activity, SavedCall, SavedSpan } from "./trace-schema.ts";

type ToolCall = SavedCall["toolCalls"][number];

/**
 * Adds the spans that the requests prove and the SDK does not write: one for a hosted file search,
 * and all of them for a run with no tracing.
 */
export function withImpliedSpans({ traces, spans: written, calls: saved }: Activity): Activity {
  const spans = [...written];
  const implied = (parent: string | undefined, data: SavedSpan["span_data"]): SavedSpan => ({
    id: `implied-${spans.length}`,
    trace_id: "",
    parent_id: parent,
    ended_at: "unknown",
    span_data: data,
  });
  const add = (parent: string | undefined, data: SavedSpan["span_data"]): SavedSpan => {
    const span = implied(parent, data);
    spans.push(span);
    return span;
  };

  const calls = saved.map((call, index) => {
    if (call.spanId) return call;
    const name = agentOf(call);
    const tools = call.tools.filter((tool) => !isHandoffTool(tool)).map((tool) => tool.name);
    const handoffs = call.tools.filter(isHandoffTool).map(targetOf);
    const agent = add(undefined, { type: "agent", name, tools, handoffs });
    if (call.error === NOT_ANSWERED) agent.ended_at = null;
    const response = add(agent.id, { type: "response" });
    for (const made of call.toolCalls) {
      if (resultOf(made, saved.slice(index + 1)) === undefined) continue;
      const handoff = { type: "handoff", from_agent: name, to_agent: targetOf(made) };
      add(agent.id, isHandoffTool(made) ? handoff : { type: "function", name: made.name });
    }
    return { ...call, spanId: response.id };
  });
  for (const { search, spanId } of calls) {
    const at = search ? spans.findIndex(({ id }) => id === spanId) : -1;
    const data = { type: "function", name: "file_search", search };
    if (at >= 0) spans.splice(at + 1, 0, implied(spanId, data));
  }
  return { traces, spans, calls };
}

/** From the request that carried it back. Unlike a span, that has it whatever the tracing choice. */
export function resultOf(made: ToolCall, later: SavedCall[]): string | undefined {
  for (const { items } of later) {
    const sent = items.findLast(
      (item) =>
        item.type === "call" && item.name === made.name && item.arguments === made.arguments,
    );
    const result = items.find(
      (item) => item.type === "result" && sent?.type === "call" && item.callId === sent.callId,
    );
    if (result?.type === "result") return result.output;
  }
  return undefined;
}

/** An agent's name is not on the wire, unless a handoff has named it. */
function agentOf({ items, tools }: SavedCall): string {
  const handoff = items.findLast((item) => item.type === "call" && isHandoffTool(item));
  if (handoff?.type === "call") return targetOf(handoff);
  return tools.length > 0 ? "Agent" : "Agent with no tools";
}

function targetOf({ name }: { name: string }): string {
  return name.replace("transfer_to_", "");
}
