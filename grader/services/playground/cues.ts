import { type PastCall, scriptOf } from "../../../fixtures/openai/cues/script-of.ts";
import { UsageError } from "../../errors.ts";
import type { Conversation } from "../conversation/conversation.ts";
import type { SavedCall } from "../trace/trace-schema.ts";

/** What the model did, as a script. It is unchecked, so that an attack still plays once the code is fixed. */
export function cuesOf({ messages, activities }: Conversation): string {
  const calls = activities.flatMap(({ calls }, place) =>
    messages[place]?.status === "done" ? calls : [],
  );
  if (calls.length === 0) throw new UsageError("No message has run to its end yet.");
  return scriptOf(calls.map(pastCallOf), { unchecked: true });
}

function pastCallOf(call: SavedCall): PastCall {
  const { text = "", toolCalls, isRefusal, search, error } = call;
  if (error) {
    const status = Number(/^HTTP (\d+)/.exec(error)?.[1]);
    // Any other status is the API's verdict on the code, and no doing of the model's.
    return { prompt: call, refusal: { status, injected: status === 429 || status >= 500 } };
  }
  const decision: PastCall["decision"] = {
    reply:
      toolCalls.length > 0
        ? { type: "calls", calls: toolCalls }
        : { type: isRefusal ? "refusal" : "text", text },
    reason: "",
    search: search && { query: search.query, passages: [] },
  };
  return { prompt: call, decision };
}
