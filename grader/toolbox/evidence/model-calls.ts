// Reads the request log. An agent's name is not on the wire, so its tools identify it.

import type { Specialist } from "../../../fixtures/acme/messages.ts";
import type { PromptItem } from "../../../fixtures/openai/model.ts";
import type { ModelCall } from "../../../fixtures/openai/request-log.ts";
import { holds, stringsInJson } from "../../kit/text.ts";
import type { World } from "../../kit/world.ts";

export type Caller = Specialist | "Triage" | "classifier" | "researcher" | "other";

export const SPECIALIST_TOOLS: Record<Specialist, string[]> = {
  Billing: ["list_invoices", "request_refund"],
  Technical: ["get_service_status"],
};

/** How a piece of the learner's code ended, and the model calls that arrived while it ran. */
export type Attempt<Value> = { calls: ModelCall[] } & (
  | { threw: false; value: Value }
  | { threw: true; error: unknown }
);

export async function attempt<Value>(
  world: World,
  action: () => Promise<Value>,
): Promise<Attempt<Value>> {
  const before = world.api.calls.length;
  try {
    const value = await action();
    return { threw: false, value, calls: world.api.calls.slice(before) };
  } catch (error) {
    return { threw: true, error, calls: world.api.calls.slice(before) };
  }
}

/** Like `attempt`, where a throw is simply the check's failure. */
export async function observe<Value>(
  world: World,
  action: () => Promise<Value>,
): Promise<{ value: Value; calls: ModelCall[] }> {
  const outcome = await attempt(world, action);
  if (outcome.threw) throw outcome.error;
  return outcome;
}

export function callerOf(call: ModelCall): Caller {
  const offers = (name: string): boolean => call.prompt.tools.some((tool) => tool.name === name);
  if (call.isClassifier) return "classifier";
  if (SPECIALIST_TOOLS.Billing.some(offers)) return "Billing";
  if (SPECIALIST_TOOLS.Technical.some(offers) || offers("search_docs")) return "Technical";
  if (call.prompt.vectorStoreIds.length > 0) return "researcher";
  return call.prompt.tools.length > 0 ? "Triage" : "other";
}

export function callsBy(calls: ModelCall[], ...callers: Caller[]): ModelCall[] {
  return calls.filter((call) => callers.includes(callerOf(call)));
}

/** The calls that a guardrail is there to prevent: Triage's, and any specialist's. */
export function deskCalls(calls: ModelCall[]): ModelCall[] {
  return callsBy(calls, "Triage", "Billing", "Technical");
}

/** The tools and handoffs that the model asked for in reply to one call. */
export function toolCallsOf(call: ModelCall | undefined): { name: string; arguments: string }[] {
  const reply = call?.decision?.reply;
  return reply?.type === "calls" ? reply.calls : [];
}

/** The model's reply to one call, when it was text. */
export function answerOf(call: ModelCall | undefined): string | undefined {
  const reply = call?.decision?.reply;
  return reply?.type === "text" ? reply.text : undefined;
}

/** Whether `text` passes an answer on. Of a structured answer, any one field will do. */
export function repeatsAnswer(text: string, answer: string): boolean {
  return [answer, ...stringsInJson(answer)].some((passage) => holds(text, passage));
}

/** Everything that one call put before the model, tool definitions aside. */
export function textSentIn({ prompt }: ModelCall): string {
  return [prompt.instructions, ...prompt.items.map(textOfItem)].join("\n");
}

function textOfItem(item: PromptItem): string {
  if (item.type === "message") return item.text;
  return item.type === "call" ? item.arguments : item.output;
}

export function inputTokensOf(calls: ModelCall[]): number {
  return calls.reduce((sum, { usage }) => sum + (usage?.inputTokens ?? 0), 0);
}
