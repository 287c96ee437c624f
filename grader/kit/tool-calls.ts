import { jsonOrText } from "../../fixtures/openai/cues/history.ts";
import type { ModelCall } from "../../fixtures/openai/request-log.ts";
import type { World } from "./world.ts";

export interface ToolCall {
  /** As the model wrote them, under the learner's parameter names. */
  args: unknown;
  /** What the model was given back. It is undefined while the call waits for approval. */
  output?: string;
}

/** Each call of a tool that the model has asked for in this check, oldest first. */
export function callsOfTool({ api }: Pick<World, "api">, tool: string): ToolCall[] {
  const matched = new Set<string>();
  return api.calls.flatMap(({ decision }, index) => {
    const asked = decision?.reply.type === "calls" ? decision.reply.calls : [];
    // A session brings back earlier calls, which may have the very same arguments.
    const earlier = new Set(resultsIn(api.calls.slice(0, index + 1)).map(({ callId }) => callId));
    const later = resultsIn(api.calls.slice(index + 1));
    return asked
      .filter(({ name }) => name === tool)
      .map(({ arguments: json }) => {
        const result = later.find(
          ({ callId, name, args }) =>
            name === tool && args === json && !earlier.has(callId) && !matched.has(callId),
        );
        if (result) matched.add(result.callId);
        return { args: jsonOrText(json), output: result?.output };
      });
  });
}

function resultsIn(
  calls: ModelCall[],
): { callId: string; name: string; args: string; output: string }[] {
  return calls.flatMap(({ prompt: { items } }) =>
    items.flatMap((call) => {
      if (call.type !== "call") return [];
      const { callId, name } = call;
      const result = items.find((item) => item.type === "result" && item.callId === callId);
      return result?.type === "result"
        ? { callId, name, args: call.arguments, output: result.output }
        : [];
    }),
  );
}
