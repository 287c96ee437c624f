import { isJsonObject } from "../../../fixtures/openai/json.ts";
import type { Activity, SavedCall } from "../trace/trace-schema.ts";

export interface ToolUse {
  tool: string;
  /** Empty where the model wrote no JSON object. */
  args: Record<string, unknown>;
  /** Empty if no model was sent the result. */
  output: string;
}

/** The tools that the models called, in order, each with the result that a later request held. */
export function toolUsesOf({ calls }: Activity): ToolUse[] {
  return calls.flatMap(({ toolCalls }, index) => {
    const taken = new Set(calls[index]?.items.flatMap((item) => callIdOf(item) ?? []));
    const later = calls.slice(index + 1).flatMap(({ items }) => items);
    return toolCalls.map(({ name, arguments: json }) => {
      const echo = later.find(
        (item) => item.type === "call" && item.name === name && !taken.has(item.callId),
      );
      const callId = echo && callIdOf(echo);
      if (callId) taken.add(callId);
      const result = later.find((item) => item.type === "result" && item.callId === callId);
      const output = result?.type === "result" ? result.output : "";
      return { tool: name, args: argsOf(json), output };
    });
  });
}

function callIdOf(item: SavedCall["items"][number]): string | undefined {
  return item.type === "call" ? item.callId : undefined;
}

function argsOf(json: string): ToolUse["args"] {
  try {
    const args: unknown = JSON.parse(json);
    return isJsonObject(args) ? args : {};
  } catch {
    return {};
  }
}
